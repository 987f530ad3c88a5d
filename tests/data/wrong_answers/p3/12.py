def checkDown(puzzle, word, r, c):
    built = ""
    for x in range(r, len(puzzle)):
        built += puzzle[x][c]
        if built == word:
            return True
    return False

def checkUp(puzzle, word, r, c):
    built = ""
    for x in range(r, 0, -1):
        built += puzzle[x][c]
        if built == word:
            return True
    return False

def findVertically(puzzle, word):
    for c in range(len(puzzle)):
        for r in range(len(puzzle)):
            if checkDown(puzzle, word, r, c) == True:
                return {"row": r, "column": c, "direction": DIR_D}
            if checkUp(puzzle, word, r, c) == True:
                return {"row": r, "column": c, "direction": DIR_U}
    return "None"
