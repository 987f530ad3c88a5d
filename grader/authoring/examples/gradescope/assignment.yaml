# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  # The problem is worth what the tests' weights add up to, unless you give it "points".
  - id: initials
    # A folder of tests, just as Gradescope runs it. gradescope_utils need not be installed.
    tests: tests
