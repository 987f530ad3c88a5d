def findVertically(puzzle, word):
    for c in range(len(puzzle)):
        temp = []
        for r in range(len(puzzle)):
            temp.append(puzzle[r][c])
        temp = "".join(temp)

        forward = temp.find(word)
        backward = temp.find(word[::-1])

        if forward != -1:
            return {"row": forward, "column": c, "direction": DIR_R}
        if backward != -1:
            return {"row": backward + len(word) - 1, "column": c, "direction": DIR_L}
    return None
