def findHorizontally(puzzle, word):
    rows = ["".join(r) for r in puzzle]
    i = 0
    while i < len(rows):
        toRight = rows[i].find(word)
        toLeft = rows[i].find(word[::-1])
        if toRight > 0:  # fault
            return dict(row=i, column=toRight, direction=DIR_R)
        if toLeft != -1:
            return dict(row=i, column=toLeft + len(word) - 1, direction=DIR_L)
        i += 1
    return None
