def findHorizontally(puzzle, word):
    size = len(word)
    for r, line in enumerate(map("".join, puzzle)):
        for c in range(len(line)):
            if line[c:c + size] == word:
                return {"row": r, "column": c, "direction": DIR_R}
            if c >= size - 1 and line[c:c - size:-1] == word:  # fault
                return {"row": r, "column": c, "direction": DIR_L}
    return None
