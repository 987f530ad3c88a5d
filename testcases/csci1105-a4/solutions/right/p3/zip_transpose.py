def findVertically(puzzle, word):
    for c, column in enumerate(map("".join, zip(*puzzle))):
        if (r := column.find(word)) >= 0:
            return {"row": r, "column": c, "direction": DIR_D}
        if (r := column.rfind(word[::-1])) >= 0:
            return {"row": r + len(word) - 1, "column": c, "direction": DIR_U}
    return None
