def findVertically(puzzle, word):
    for c in range(len(puzzle)):
        column = "".join(line[c] for line in puzzle)
        for line in puzzle:
            r = puzzle.index(line)  # fault
            if column[r:r + len(word)] == word:
                return {"row": r, "column": c, "direction": DIR_D}
            if column[r::-1][:len(word)] == word:
                return {"row": r, "column": c, "direction": DIR_U}
    return None
