def findHorizontally(puzzle, word):
    for num, row in enumerate(puzzle):
        if word in "".join(row):
            return {"row": num, "column": "".join(row).find(word), "direction": DIR_R}
        row.reverse()
        if word in "".join(row):
            col = len(row) - 1 - "".join(row).find(word)
            return {"row": num, "column": col, "direction": DIR_L}  # fault
        row.reverse()
    return None
