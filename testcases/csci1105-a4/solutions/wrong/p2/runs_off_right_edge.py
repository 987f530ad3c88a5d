def findHorizontally(puzzle, word):
    for y in range(len(puzzle)):
        for x in range(len(puzzle[y])):
            k = 0
            while k < len(word) and puzzle[y][x + k] == word[k]:  # fault
                k += 1
            if k == len(word):
                return {"row": y, "column": x, "direction": DIR_R}
            k = 0
            while k < len(word) and x - k >= 0 and puzzle[y][x - k] == word[k]:
                k += 1
            if k == len(word):
                return {"row": y, "column": x, "direction": DIR_L}
    return None
