# After each change, run: grader verify --assignment THIS_FOLDER
format: 1
name: "assignment"
title: The longest rise
# The same seed always gives the same generated cases.
seed: 234970683

problems:
  # The solution is reference/<id>.py, and the starter, if there is one, starters/<id>.py.
  - id: longest_rise
    title: The longest rise
    # Leave "function" out for a program that reads standard input and prints.
    function: longest_rise

    # Optional. Without a rubric, the problem is one item of 10 points.
    rubric:
      - {id: lists, title: Finds the longest rise, points: 6}
      - {id: short, title: Copes with very short lists, points: 2}
      - {id: unchanged, title: Leaves the list as it was, points: 1, checks: unchanged}
      - {id: quiet, title: Prints nothing, points: 1, checks: output}

    # The reference works out every expected answer. "returns" makes a case a worked example,
    # which `grader verify` holds against the reference.
    cases:
      - {name: a rise in the middle, item: lists, args: [[5, 1, 2, 4, 3]], returns: 3}
      - {name: equal numbers do not rise, item: lists, args: [[2, 2, 2]], returns: 1}
      - {name: an empty list, item: short, args: [[]], returns: 0}
      - {name: one number, item: short, args: [[7]]}
      # Students never see a hidden case's input or answer.
      - {name: the rise comes last, item: lists, args: [[90, 80, -3, 0, 12, 40]], hidden: true}

    # Generated cases: one recipe for each parameter.
    random:
      item: lists
      count: 200
      values:
        - {list: {int: [-5, 5]}, length: [2, 10]}
