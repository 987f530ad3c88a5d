def findHorizontally(puzzle, word):
    for index in range(0, len(puzzle)):
        forward = "".join(puzzle[index])
        reverse = forward[::-1]
        if word in forward:
            column = forward.index(word)
            direction = DIR_R
        elif word in reverse:
            column = len(puzzle) - reverse.index(word) - 1
            direction = DIR_L
        else:
            return None  # fault
        return {"row": index, "column": column, "direction": direction}
