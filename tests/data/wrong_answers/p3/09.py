def matches(puzzle, word, r, c, step):
    for letter in word:
        if r >= len(puzzle) or puzzle[r][c] != letter:
            return False
        r += step
    return True


def findVertically(puzzle, word):
    for c in range(len(puzzle)):
        for r in range(len(puzzle)):
            for step, direction in [(1, DIR_D), (-1, DIR_U)]:
                if matches(puzzle, word, r, c, step):
                    return {"row": r, "column": c, "direction": direction}
    return None
