def readDown(puzzle, r, c):
    text = ""
    while r < len(puzzle):
        text += puzzle[r][c]
        r += 1
    return text

def readUp(puzzle, r, c):
    text = ""
    while r > 0:  # fault
        text += puzzle[r][c]
        r -= 1
    return text

def findVertically(puzzle, word):
    for c in range(len(puzzle)):
        for r in range(len(puzzle)):
            if readDown(puzzle, r, c).startswith(word):
                return {"row": r, "column": c, "direction": DIR_D}
            if readUp(puzzle, r, c).startswith(word):
                return {"row": r, "column": c, "direction": DIR_U}
    return None
