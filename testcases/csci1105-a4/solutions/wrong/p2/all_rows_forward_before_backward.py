def scan(puzzle, target):
    for r, cells in enumerate(puzzle):
        c = "".join(cells).find(target)
        if c >= 0:
            return r, c
    return None


def findHorizontally(puzzle, word):
    ahead = scan(puzzle, word)
    behind = scan(puzzle, word[::-1])
    if ahead:  # fault
        return {"row": ahead[0], "column": ahead[1], "direction": DIR_R}
    if behind:
        return {"row": behind[0], "column": behind[1] + len(word) - 1, "direction": DIR_L}
    return None
