def willWordFitH(puzzle, word, row, col):
    theRow = puzzle[row]
    if (len(word) + col) > len(theRow):
        return False

    for i in range(0, len(word)):
        if (theRow[col + i] != "."):
            if (theRow[col + i] != word[i]):
                return False

    for i in range(0, len(word)):
        theRow[col + i] = word[i]
        return True
