def findVertically(puzzle, word):
    size = len(puzzle)
    letters = ""
    for c in range(size):
        for r in range(size):  # fault
            letters += puzzle[r][c]
            if letters.endswith(word):
                return {"row": r - len(word) + 1, "column": c, "direction": DIR_D}
            if letters.endswith(word[::-1]):
                return {"row": r, "column": c, "direction": DIR_U}
    return None
