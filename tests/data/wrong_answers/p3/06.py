def findVertically(puzzle, word):
    column = 0
    while column < len(puzzle):
        downwards = ""
        upwards = ""
        row = 0
        while row < len(puzzle):
            downwards = downwards + puzzle[row][column]
            upwards = puzzle[row][column] + upwards
            row = row + 1

        if word in downwards:
            startRow = downwards.find(word)
            return {"row": startRow, "column": column, "direction": DIR_D}

        if word in upwards:
            startRow = len(puzzle) - upwards.find(word)
            return {"row": startRow, "column": column, "direction": DIR_U}

        column = column + 1
    return None
