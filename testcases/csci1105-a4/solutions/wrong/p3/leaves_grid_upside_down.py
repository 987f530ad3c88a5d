def topRow(puzzle, word, col):
    return "".join([line[col] for line in puzzle]).find(word)

def findVertically(puzzle, word):
    for col in range(len(puzzle)):
        row = topRow(puzzle, word, col)
        if row >= 0:
            return {"row": row, "column": col, "direction": DIR_D}
        puzzle.reverse()
        row = topRow(puzzle, word, col)
        if row >= 0:
            return {"row": len(puzzle) - row - 1, "column": col, "direction": DIR_U}  # fault
        puzzle.reverse()
    return None
