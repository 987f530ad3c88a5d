def readLetters(puzzle, r, c, step, howMany):
    """Collects howMany letters from column c starting at row r."""
    if howMany == 0:
        return ""
    return puzzle[r][c] + readLetters(puzzle, r + step, c, step, howMany - 1)


def findVertically(puzzle, word):
    """Finds word in the columns of puzzle."""
    size = len(puzzle)
    wordLen = len(word)
    for c in range(size):
        for r in range(size):
            if r + wordLen < size:
                if readLetters(puzzle, r, c, 1, wordLen) == word:
                    return {"row": r, "column": c, "direction": DIR_D}
            if r + 1 >= wordLen:
                if readLetters(puzzle, r, c, -1, wordLen) == word:
                    return {"row": r, "column": c, "direction": DIR_U}
    return None
