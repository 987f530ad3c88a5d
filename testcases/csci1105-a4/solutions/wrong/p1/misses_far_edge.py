def willWordFitH(puzzle, word, row, col):
    end = col + len(word)
    if end >= numSize:  # fault
        return False
    for x in range(col, end):
        if puzzle[row][x] not in (".", word[x - col]):
            return False
    for x in range(col, end):
        puzzle[row][x] = word[x - col]
    return True
