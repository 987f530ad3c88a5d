format: 2
name: stored
scoring: per-case
problems:
  - id: mean
    file: sums.py
    function: mean
    forbid: [sum, import statistics]
    require: [for]
    arguments: unchanged
    compare: {tolerance: 0.01}
    rubric:
      - {id: answers, points: 5}
      - {id: rules, points: 3, checks: source}
      - {id: style, title: Style, points: 2, checks: manual}
    cases: [{args: [[]], raises: ValueError}, {call: "mean(numbers=(1, 2))", returns: 1.5}]
    random: {count: 5, values: [{list: {int: [0, 9]}, length: [1, 4], sorted: true, distinct: true}]}
  - id: save
    file: sums.py
    supplied: [unit.txt]
    prelude: PLACES = 1
    compare: {case: ignore}
    cases:
      - steps: |
          save([1, 2], "out.txt")
          save([4], "out.txt")
      - {argv: [in.txt], files: {in.txt: "1 2 6"}, stdin: out.txt}
  - {id: checked, file: sums.py, tests: examples.txt}
  - {id: tests, tests_for: sums.py}
