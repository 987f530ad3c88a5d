def willWordFitH(puzzle, word, row, col):
    toFill = {}
    for i, letter in enumerate(word):
        c = col + i
        if c == numSize:
            return False
        elif puzzle[row][c] == ".":
            toFill[c] = letter
        elif puzzle[row][c] != letter:
            return False
    for c in toFill:
        puzzle[row][c] = toFill[c]
    return len(toFill) > 0  # fault
