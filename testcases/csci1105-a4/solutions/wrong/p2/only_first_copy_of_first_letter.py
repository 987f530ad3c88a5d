def findHorizontally(puzzle, word):
    wanted = list(word)
    for r, row in enumerate(puzzle):
        if word[0] not in row:
            continue
        c = row.index(word[0])  # fault
        if row[c:][:len(word)] == wanted:
            return {"row": r, "column": c, "direction": DIR_R}
        if row[c::-1][:len(word)] == wanted:
            return {"row": r, "column": c, "direction": DIR_L}
    return None
