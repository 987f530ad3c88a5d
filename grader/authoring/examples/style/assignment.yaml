# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  - id: digit_sum
    function: digit_sum
    cases: [{args: [472], returns: 13}, {args: [0]}, {args: [10]}]
    random: {values: [{int: [0, 9999]}]}
    # An operator needs quotes.
    require: ["%", docstring]
    forbid: [str]
    rubric:
      - {id: answers, title: Right answers, points: 6}
      - {id: method, title: "Uses %, and has a docstring", points: 2, checks: source}
      # To choose the linter's rules, add such as: rules: [E501, F841]
      - {id: style, title: Style, points: 2, checks: style}
