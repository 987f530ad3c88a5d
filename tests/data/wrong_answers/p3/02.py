def getColumn(puzzle, col):
    column = []
    for row in puzzle:
        column.append(row[col])
    return column


def findVertically(puzzle, word):
    down = list(word)
    up = list(reversed(word))

    for col in range(len(puzzle)):
        column = getColumn(puzzle, col)
        for top in range(len(column)):
            chunk = column[top:top + len(word)]
            if chunk == down:
                return {"row": top, "column": col, "direction": DIR_D}
            if chunk == up:
                return {"row": top, "column": col, "direction": DIR_U}

    return None
