def follow(puzzle, word, r, c, step):
    if word == "":
        return True
    if r >= len(puzzle):  # fault
        return False
    return puzzle[r][c] == word[0] and follow(puzzle, word[1:], r + step, c, step)


def findVertically(puzzle, word):
    if len(word) > len(puzzle):
        return None
    for c in range(len(puzzle)):
        for step, name in (1, DIR_D), (-1, DIR_U):
            for r in range(len(puzzle)):
                if follow(puzzle, word, r, c, step):
                    return {"row": r, "column": c, "direction": name}
