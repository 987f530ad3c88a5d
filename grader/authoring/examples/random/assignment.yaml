# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  - id: lottery
    function: draw
    # Where the outcomes are few, as for a die, leave this out. They are compared by themselves.
    holds: tickets.py:holds
    cases:
      - {args: [1, 10]}
      - {args: [3, 8]}
      - {args: [5, 5]}
      - {args: [6, 49], hidden: true}
