def findVertically(puzzle, word):
    # turn the columns into strings
    lines = ["".join(col) for col in zip(*puzzle)]

    for i, line in enumerate(lines):
        if word in line:
            j = line.index(word)
            return {"row": i, "column": j, "direction": DIR_D}
        if word[::-1] in line:
            j = line.index(word[::-1]) + len(word) - 1
            return {"row": i, "column": j, "direction": DIR_U}
    return None
