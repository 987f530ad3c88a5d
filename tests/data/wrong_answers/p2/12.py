def findHorizontally(puzzle, word):
    last = len(puzzle) - 1

    for rowIndex in range(len(puzzle)):
        row = puzzle[rowIndex]

        # forwards
        if word in "".join(row):
            colIndex = "".join(row).index(word)
            return dict(row=rowIndex, column=colIndex, direction=DIR_R)

        # backwards
        row.reverse()
        if word in "".join(row):
            colIndex = last - "".join(row).index(word)
            return dict(row=rowIndex, column=colIndex, direction=DIR_L)

    return None
