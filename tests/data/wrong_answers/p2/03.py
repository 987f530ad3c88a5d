def findHorizontally(puzzle, word):
    answer = None

    # make the word backwards
    flipped = ""
    for letter in word:
        flipped = letter + flipped

    row = 0
    while row < len(puzzle):
        # turn the row into a string
        rowString = ""
        for letter in puzzle[row]:
            rowString = rowString + letter

        # left to right
        if rowString.find(word) != -1:
            column = rowString.find(word)
            answer = {"row": row, "column": column, "direction": DIR_R}
        # right to left
        elif rowString.find(flipped) != -1:
            column = rowString.find(flipped) + len(word) - 1
            answer = {"row": row, "column": column, "direction": DIR_L}

        row = row + 1

    return answer
