def findHorizontally(puzzle, word):
    width = len(puzzle)
    everything = "".join("".join(row) for row in puzzle)  # fault
    for p in range(len(everything)):
        if everything.startswith(word, p):
            r, c = divmod(p, width)
            return {"row": r, "column": c, "direction": DIR_R}
        if everything.startswith(word[::-1], p):
            r, c = divmod(p + len(word) - 1, width)
            return {"row": r, "column": c, "direction": DIR_L}
    return None
