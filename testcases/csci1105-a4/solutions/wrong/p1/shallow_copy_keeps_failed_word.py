def willWordFitH(puzzle, word, row, col):
    trial = puzzle.copy()  # fault
    for offset, letter in enumerate(word):
        if col + offset >= len(trial):
            return False
        if trial[row][col + offset] not in {".", letter}:
            return False
        trial[row][col + offset] = letter
    puzzle[row] = trial[row]
    return True
