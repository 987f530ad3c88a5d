format: 2
name: csci1105-a4
title: Word search
seed: 1105
# any: every true match in the first line that holds the word is right.
# strict: within that line, a forward match comes before a backward one.
ties: any
# How much students are told: score, examples or everything.
feedback: everything
limits: {cpu_seconds: 0.5, memory_mb: 512, output_kb: 1024}

problems:
  - id: p1
    title: Place a word
    function: willWordFitH
    arguments: changed
    points: 10
    boxes:
      # What the boxes' variables hold when the function is called directly.
      variables:
        myPuzz: puzzle
        numSize: len(puzzle)
        numRows: "1"
        wordList: "[[word, row, col]]"
        words: "[word, row, col]"
        i: len(puzzle) - 1
      # The fingerprint of the boxes in the course's own starter, which count as unedited too.
      other_editions:
        - 3b653d4f 06f2a4d6 28f4bbdd c990b784 0957db19 2c4dfbd5 | 3387c424 5dad2d2e
    grid: {parameter: puzzle, square: true}
    rubric:
      - {id: fits, title: Accepts a word that has room, points: 1}
      - {id: edge, title: Accepts a word that ends in the last column, points: 1}
      - {id: shares, title: Lets words share equal letters, points: 1}
      - {id: too-long, title: Refuses a word that runs off the grid, points: 1.25}
      - {id: clash, title: Refuses a word that meets another letter, points: 1.25}
      - {id: writes, title: Writes an accepted word into the puzzle, points: 1.5, checks: changes}
      - {id: unchanged, title: Changes nothing when it refuses, points: 1.25, checks: unchanged}
      - {id: type, title: Returns True or False, points: 0.75, checks: type}
      - {id: quiet, title: Prints nothing of its own, points: 0.5, checks: output}
      - id: parameter
        title: Uses the puzzle that it is given
        points: 0.5
        checks: parameters
        parameter: puzzle
    cases: cases/p1.yaml
    generator: generators.py:placements
    classify: rules.py:placement_item
    valid: rules.py:valid_placement
    traits: rules.py:placement_traits
    expected_cells: rules.py:placement_cells
    stdin: display.py:placement_stdin
    variant: placement_variants.py:place
    mistakes: mistakes/placement.yaml

  - id: p2
    title: Search the rows
    function: findHorizontally
    points: 10
    boxes:
      variables: {myPuzz: puzzle, word: word, wordList: "[word]", wordRead: "'STOP!'", i: len(puzzle) - 1}
      other_editions:
        - 79716bc3 edb0fc5e bdd6ffb5 2c9ac300 a2907733 ddc2b11a a446afa8 5e2dc172 627c8bdc
          c3545306 bf5644d6 28f4bbdd 6d92a6a2 d0cfa97e | 5bc2d436 5dad2d2e
    grid: {parameter: puzzle, square: true}
    rubric:
      - {id: forward, title: Finds words that read rightwards, points: 1.5}
      - {id: backward, title: Finds words that read leftwards, points: 1.5}
      - {id: edges, title: Finds words that touch an edge, points: 1}
      - {id: first-match, title: The first row with the word wins, points: 1}
      - {id: absent, title: Gives None for a word that is not there, points: 1}
      - {id: direction, title: Reports the right direction, points: 1, checks: key, key: direction}
      - {id: unchanged, title: Leaves the puzzle as it was, points: 1, checks: unchanged}
      - {id: type, title: Returns a dictionary or None, points: 1, checks: type}
      - {id: quiet, title: Prints nothing of its own, points: 0.5, checks: output}
      - id: parameter
        title: Uses the puzzle that it is given
        points: 0.5
        checks: parameters
        parameter: puzzle
    cases: cases/p2.yaml
    generator: generators.py:row_searches
    classify: rules.py:row_item
    accept: rules.py:row_answers
    accept_strict: rules.py:row_answers_strict
    valid: rules.py:valid_search
    traits: rules.py:row_traits
    expected_cells: rules.py:row_cells
    reported_cells: display.py:reported_cells
    stdin: display.py:search_stdin
    variant: search_variants.py:row_search
    mistakes: mistakes/search.yaml
    equivalent_mutants:
      - {line: DIR_R = 2, becomes: pass, reason: The box defines it too.}
      - {line: DIR_L = 6, becomes: pass, reason: The box defines it too.}

  - id: p3
    title: Search the columns
    function: findVertically
    points: 10
    boxes:
      variables: {myPuzz: puzzle, word: word, wordList: "[word]", wordRead: "'STOP!'", i: len(puzzle) - 1}
      other_editions:
        - 79716bc3 edb0fc5e bdd6ffb5 2c9ac300 a2907733 ddc2b11a a446afa8 5e2dc172 627c8bdc
          c3545306 bf5644d6 28f4bbdd 6d92a6a2 d0cfa97e | 825ff07b 5dad2d2e
    grid: {parameter: puzzle, square: true}
    rubric:
      - {id: forward, title: Finds words that read downwards, points: 1.5}
      - {id: backward, title: Finds words that read upwards, points: 1.5}
      - {id: edges, title: Finds words that touch an edge, points: 1}
      - {id: first-match, title: The first column with the word wins, points: 1}
      - {id: absent, title: Gives None for a word that is not there, points: 1}
      - {id: direction, title: Reports the right direction, points: 1, checks: key, key: direction}
      - {id: unchanged, title: Leaves the puzzle as it was, points: 1, checks: unchanged}
      - {id: type, title: Returns a dictionary or None, points: 1, checks: type}
      - {id: quiet, title: Prints nothing of its own, points: 0.5, checks: output}
      - id: parameter
        title: Uses the puzzle that it is given
        points: 0.5
        checks: parameters
        parameter: puzzle
    cases: cases/p3.yaml
    generator: generators.py:column_searches
    classify: rules.py:column_item
    accept: rules.py:column_answers
    accept_strict: rules.py:column_answers_strict
    valid: rules.py:valid_search
    traits: rules.py:column_traits
    expected_cells: rules.py:column_cells
    reported_cells: display.py:reported_cells
    stdin: display.py:search_stdin
    variant: search_variants.py:column_search
    mistakes: mistakes/search.yaml
    equivalent_mutants:
      - {line: DIR_U = 0, becomes: pass, reason: The box defines it too.}
      - {line: DIR_D = 4, becomes: pass, reason: The box defines it too.}
