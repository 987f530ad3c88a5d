# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  # The solution is reference/<id>.py, and the starter, if there is one, starters/<id>.py.
  - id: longest_rise
    function: longest_rise
    arguments: unchanged
    # The reference works out every answer. "returns" only checks the reference itself.
    cases:
      - {args: [[5, 1, 2, 4, 3]], returns: 3}
      - {args: [[2, 2, 2]], returns: 1}
      # Students never see a hidden case's input or answer.
      - {args: [[90, 80, -3, 0, 12, 40]], hidden: true}
    # Generated cases: one recipe for each parameter.
    random:
      values:
        - {list: {int: [-5, 5]}, length: [0, 10]}
