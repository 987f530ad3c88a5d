# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  # With no "function", the whole file is run, and what it prints is the answer.
  - id: parking
    # A slip such as "Amount Due" costs a quarter. To let it cost nothing, add:
    #   compare: {case: ignore, spaces: ignore, punctuation: ignore}
    cases:
      - {stdin: "90", prints: "Amount due: 3.00"}
      - {stdin: "30"}
      - {stdin: "31"}
      - {stdin: "60"}
      - {stdin: "61"}
      - {stdin: "481", hidden: true}
    # Each recipe gives one line of input.
    random: {count: 30, values: [{int: [0, 700]}]}
