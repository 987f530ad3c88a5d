format: 2
name: word-exists
title: Word exists
seed: 79
feedback: everything

problems:
  - id: exists
    title: Trace a word through a board
    function: exists
    points: 10
    grid: {parameter: board}
    rubric:
      - {id: paths, title: Finds straight and winding paths, points: 1.5}
      - {id: dead-ends, title: Finds a path after a dead end, points: 1.5}
      - {id: tight, title: Finds a path that fills the board, points: 1}
      - {id: thin, title: Finds a word in a single row or column, points: 1}
      - {id: no-reuse, title: Uses no cell twice, points: 1.25}
      - {id: absent, title: Gives False for a word that is not there, points: 1.25}
      - {id: type, title: Returns True or False, points: 0.75, checks: type}
      - {id: quiet, title: Prints nothing of its own, points: 0.75, checks: output}
      - {id: fresh, title: Keeps nothing from one call to the next, points: 1, checks: state}
    cases: cases.yaml
    generator: generators.py:boards
    valid: rules.py:valid
    traits: rules.py:traits
    expected_cells: rules.py:cells
    variant: variants.py:search
    mistakes: mistakes.yaml
    equivalent_mutants:
      - line: "if not (0 <= row < len(board) and 0 <= column < len(board[0])):"
        becomes: "if not (0 <= row < len(board) and 0 <= column < len(board[-1])):"
        reason: Every row has the same length.
      - line: "cells = [(row, column) for row in range(len(board)) for column in range(len(board[0]))]"
        becomes: "cells = [(row, column) for row in range(len(board)) for column in range(len(board[-1]))]"
        reason: Every row has the same length.
      - line: "cells = [(row, column) for row in range(len(board)) for column in range(len(board[0]))]"
        becomes: "cells = [(row, column) for row in range(len(board) + 1) for column in range(len(board[0]))]"
        reason: A start outside the board is refused at once.
      - line: "cells = [(row, column) for row in range(len(board)) for column in range(len(board[0]))]"
        becomes: "cells = [(row, column) for row in range(len(board)) for column in range(len(board[0]) + 1)]"
        reason: A start outside the board is refused at once.
