def willWordFitH(puzzle, word, row, col):
    '''
    Builds the new row one letter at a time.
    If all the letters go in then the row is saved in the puzzle.
    '''
    tempRow = puzzle[row]
    canAdd = True
    index = 0

    if col + len(word) - 1 > numSize - 1:
        canAdd = False

    while canAdd and index < len(word):
        spot = tempRow[col + index]
        if spot == "." or spot == word[index]:
            tempRow[col + index] = word[index]
        else:
            canAdd = False
        index += 1

    if canAdd:
        puzzle[row] = tempRow
    return canAdd
