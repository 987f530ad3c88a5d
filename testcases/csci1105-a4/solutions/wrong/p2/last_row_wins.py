def findHorizontally(puzzle, word):
    location = None
    rowIndex = 0
    for row in puzzle:  # fault
        s = ""
        for ch in row:
            s = s + ch
        if word in s:
            location = {"row": rowIndex, "column": s.index(word), "direction": DIR_R}
        elif word in s[::-1]:
            location = {"row": rowIndex, "column": len(s) - 1 - s[::-1].index(word), "direction": DIR_L}
        rowIndex += 1
    return location
