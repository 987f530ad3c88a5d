# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  # What the reference draws is the answer. The order and the direction of the strokes are free.
  - id: house
    # The statement does not say where the house stands. Add "color: ignore" to free the colours.
    compare: {position: ignore}
    cases:
      - {stdin: "100"}
      - {stdin: "99"}
      - {stdin: "40"}
      - {stdin: "170", hidden: true}
