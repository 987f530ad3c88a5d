def findHorizontally(puzzle, word):
    """Return where word starts in a row of puzzle, or None."""
    letters = list(word)
    n = len(letters)

    for rowNum, row in enumerate(puzzle):
        for start in range(len(row) - n):
            piece = row[start:start + n]
            if piece == letters:
                return {"row": rowNum, "column": start, "direction": DIR_R}
            elif piece[::-1] == letters:
                return {"row": rowNum, "column": start + n - 1, "direction": DIR_L}

    return None
