def willWordFitH(puzzle, word, row, col):
    size = len(puzzle)
    lastCol = col + len(word) - 1   # where the last letter goes

    if lastCol > size:
        return False

    added = True
    for pos in range(len(word)):
        if puzzle[row][col + pos] == '.':
            puzzle[row][col + pos] = word[pos]
        elif puzzle[row][col + pos] != word[pos]:
            added = False
            break
    return added
