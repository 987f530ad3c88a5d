def willWordFitH(puzzle, word, row, col):
    canFit = False
    if col + len(word) <= len(puzzle[0]):
        canFit = True
        for k in range(0, len(word)):
            current = puzzle[row][col + k]
            if current == "." or current == word[k]:
                canFit = True  # fault
            else:
                canFit = False
    if canFit:
        for k in range(0, len(word)):
            puzzle[row][col + k] = word[k]
    return canFit
