# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  # Students hand in a notebook or a script. It is worth what the tests' points add up to.
  - id: weather
    # The files from "tests" in Otter's autograder.zip, in either format. Otter need not be installed.
    tests: questions
