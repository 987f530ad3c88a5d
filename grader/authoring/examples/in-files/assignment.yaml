# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  - id: spread
    # Each NAME.in is one run's input. A NAME.out beside it checks the reference.
    # Those under secret/ are hidden.
    cases: data
    scoring: per-case
