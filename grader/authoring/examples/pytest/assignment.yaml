# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  # The tests import the student's file by its name, which is <id>.py unless "file" gives another.
  - id: clock
    # A pytest, unittest or doctest file. Each test is worth the same.
    tests: test_clock.py
    # These run apart, are in no kit, and show a student only a count.
    hidden_tests: test_clock_hidden.py
