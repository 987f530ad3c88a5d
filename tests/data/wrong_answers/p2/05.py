def goesRight(line, word, c):
    try:
        for k in range(len(word)):
            if line[c + k] != word[k]:
                return False
    except IndexError:
        return False
    return True


def goesLeft(line, word, c):
    try:
        for k in range(len(word)):
            if line[c - k] != word[k]:
                return False
    except IndexError:
        return False
    return True


def findHorizontally(puzzle, word):
    for r in range(len(puzzle)):
        for c in range(len(puzzle)):
            if goesRight(puzzle[r], word, c):
                return {"row": r, "column": c, "direction": DIR_R}
            if goesLeft(puzzle[r], word, c):
                return {"row": r, "column": c, "direction": DIR_L}
    return None
