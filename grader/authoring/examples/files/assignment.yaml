# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  - id: rainfall
    # "files" are laid in the program's folder. Any file that the reference writes is compared,
    # and so is whether it exits with failure. The statement leaves that message free.
    compare: {messages: ignore}
    cases:
      - argv: [rain.csv, totals.csv]
        files:
          rain.csv: "month,mm\nMay,3\nJune,0\nMay,12\nJuly,5\nJune,7\n"
      - {argv: [dry.csv, none.csv], files: {dry.csv: "month,mm\n"}}
      - {argv: [rain.csv], files: {rain.csv: "month,mm\n"}}
      - {argv: [a.csv, b.csv], files: {a.csv: "month,mm\nApril,40\nApril,2\n"}, hidden: true}
