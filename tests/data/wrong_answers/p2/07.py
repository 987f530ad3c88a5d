def findHorizontally(puzzle, word):
    size = len(puzzle)
    length = len(word)

    # look for the word going right
    for y in range(size):
        for x in range(size - length + 1):
            test = ""
            for z in range(length):
                test += puzzle[y][x + z]
            if test == word:
                return {"row": y, "column": x, "direction": DIR_R}

    # then look for it going left
    for y in range(size):
        for x in range(length - 1, size):
            test = ""
            for z in range(length):
                test += puzzle[y][x - z]
            if test == word:
                return {"row": y, "column": x, "direction": DIR_L}

    # not in the puzzle
    return None
