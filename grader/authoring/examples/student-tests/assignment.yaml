# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  # Students hand in test_postage.py. Their tests must pass on reference/postage.py. They then earn
  # the share that they catch of solutions/wrong/postage, or of its mutants if that is empty.
  - id: postage
    tests_for: postage.py
    # Students may see the module, so their kit can check this problem too.
    public_module: true
