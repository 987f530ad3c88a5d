def willWordFitH(puzzle, word, row, col):
    # too long?
    if col + len(word) > len(puzzle[row]):
        return False

    # anything in the way?
    for i in range(len(word)):
        if puzzle[row][col + i] != "." and puzzle[row][col + i] != word[i]:
            return False

    for i in range(len(word)):
        puzzle[row][col + i] = word[i]
    return True
