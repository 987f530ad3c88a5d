format: 2
name: word-counter
title: Word counter
seed: 17
feedback: everything

problems:
  - id: word_counter
    title: Count a word in a grid
    function: word_counter
    points: 10
    grid: {parameter: matrix}
    rubric:
      - {id: straight, title: Counts along rows and columns, points: 1.25}
      - {id: backward, title: Counts words that read backwards, points: 1.25}
      - {id: diagonals, title: Counts along every diagonal, points: 1.25}
      - {id: shapes, title: Counts in wide and tall grids, points: 1.25}
      - {id: palindromes, title: Counts a palindrome once for each place, points: 1}
      # Set enabled to false if your students were not told that overlapping places all count.
      - {id: overlaps, title: Counts places that overlap, points: 1, enabled: true}
      - {id: absent, title: Gives 0 for a word that is not there, points: 1}
      - {id: type, title: Returns a number, points: 0.75, checks: type}
      - {id: quiet, title: Prints nothing of its own, points: 0.5, checks: output}
      - {id: fresh, title: Keeps nothing from one call to the next, points: 0.75, checks: state}
    cases: cases.yaml
    generator: generators.py:matrices
    valid: rules.py:valid
    traits: rules.py:traits
    expected_cells: rules.py:cells
    variant: variants.py:count
    mistakes: mistakes.yaml
    equivalent_mutants:
      - line: "for row in range(len(matrix)):"
        becomes: "for row in range(len(matrix) + 1):"
        reason: A run that starts outside the grid has no letters.
      - line: "for column in range(len(matrix[0])):"
        becomes: "for column in range(len(matrix[0]) + 1):"
        reason: A run that starts outside the grid has no letters.
      - line: "for column in range(len(matrix[0])):"
        becomes: "for column in range(len(matrix[-1])):"
        reason: Every row has the same length.
      - line: "while len(letters) < len(word) and r < len(matrix) and 0 <= c < len(matrix[0]):"
        becomes: "while len(letters) < len(word) and r < len(matrix) and 0 <= c < len(matrix[-1]):"
        reason: Every row has the same length.
      - line: "r, c = r + down, c + right"
        becomes: "r, c = r + down, c - right"
        reason: The mirrored steps cover the same four lines, and a run is read from either end.
