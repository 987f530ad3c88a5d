def willWordFitH(puzzle, word, row, col):
    if len(puzzle[row][col:]) < len(word):
        return False
    for letter in word:
        there = puzzle[row][col + word.index(letter)]  # fault
        if there.isalpha() and there != letter:
            return False
    puzzle[row] = puzzle[row][:col] + list(word) + puzzle[row][col + len(word):]
    return True
