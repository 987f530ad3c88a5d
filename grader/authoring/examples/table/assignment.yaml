# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  - id: takings
    function: takings
    # A DataFrame counts by its columns, index and values. Add "compare: {order: ignore}" to
    # free the order of its rows. This needs pandas.
    cases:
      - args: [sales.csv]
        files:
          sales.csv: "item,price,count\ntea,1.5,2\ncake,3.25,1\ntea,1.75,4\n"
      - {args: [one.csv], files: {one.csv: "item,price,count\nsoup,4.0,3\n"}}
      - args: [day.csv]
        files: {day.csv: "item,price,count\npie,2.5,2\npie,2.5,5\nbun,0.8,6\n"}
        hidden: true
