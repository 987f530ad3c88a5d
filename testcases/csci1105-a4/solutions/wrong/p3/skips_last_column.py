def findVertically(puzzle, word):
    last = len(puzzle) - 1
    c = 0
    while c < last:  # fault
        column = "".join(row[c] for row in puzzle)
        if word in column:
            return {"row": column.index(word), "column": c, "direction": DIR_D}
        column = column[::-1]
        if word in column:
            return {"row": last - column.index(word), "column": c, "direction": DIR_U}
        c = c + 1
    return None
