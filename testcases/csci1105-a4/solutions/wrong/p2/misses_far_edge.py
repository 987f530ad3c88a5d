def findHorizontally(puzzle, word):
    n = len(word)
    for r in range(len(puzzle)):
        for c in range(len(puzzle) - n):  # fault
            piece = "".join(puzzle[r][c:c + n])
            if piece == word:
                return {"row": r, "column": c, "direction": DIR_R}
            if piece[::-1] == word:
                return {"row": r, "column": c + n - 1, "direction": DIR_L}
    return None
