def findVertically(puzzle, word):
    size = len(puzzle)
    for c in range(size):
        for r in range(size):
            if r + len(word) < size:  # fault
                if all(puzzle[r + i][c] == word[i] for i in range(len(word))):
                    return {"row": r, "column": c, "direction": DIR_D}
            if r + 1 >= len(word):
                if all(puzzle[r - i][c] == word[i] for i in range(len(word))):
                    return {"row": r, "column": c, "direction": DIR_U}
    return None
