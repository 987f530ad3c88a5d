def willWordFitH(puzzle, word, row, col):
    space = puzzle[row][col:col+len(word)]
    if space == ["."] * len(word):  # fault
        puzzle[row][col:col+len(word)] = list(word)
        return True
    else:
        return False
