def willWordFitH(puzzle, word, row, col):
    if col + len(word) > numSize:
        return False
    for letter in word:
        if puzzle[row][col] == "." or puzzle[row][col] == letter:
            puzzle[row][col] = letter
            col += 1
        else:
            return False
    return True
