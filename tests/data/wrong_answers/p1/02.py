def willWordFitH(puzzle, word, row, col):
    """Try to put word in the puzzle going across. Returns True or False."""
    end = col + len(word)
    if end >= len(puzzle[row]):
        return False

    section = puzzle[row][col:end]
    for old, new in zip(section, word):
        if old not in (".", new):
            return False

    puzzle[row][col:end] = list(word)
    return True
