def findVertically(puzzle, word):
    for row in range(len(puzzle)):  # fault
        for col in range(len(puzzle)):
            below = [line[col] for line in puzzle[row:]]
            above = [line[col] for line in puzzle[row::-1]]
            if below[:len(word)] == list(word):
                return {"row": row, "column": col, "direction": DIR_D}
            elif above[:len(word)] == list(word):
                return {"row": row, "column": col, "direction": DIR_U}
    return None
