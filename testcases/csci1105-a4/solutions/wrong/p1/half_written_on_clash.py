def willWordFitH(puzzle, word, row, col):
    if len(word) > len(puzzle) - col:
        return False
    for letter in word:
        if puzzle[row][col] == "." or puzzle[row][col] == letter:
            puzzle[row][col] = letter  # fault
            col += 1
        else:
            return False
    return True
