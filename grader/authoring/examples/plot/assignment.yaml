# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  - id: loans
    # The chart needs no key. Its data, its sort and the labels that the reference sets are
    # compared, so the statement has to give those labels. This needs matplotlib.
    cases:
      - stdin: "crime poetry crime"
      - stdin: "travel history travel crime travel"
      - {stdin: "poetry poetry art", hidden: true}
