def willWordFitH(puzzle, word, row, col):
    if col + len(word) > numSize:
        return False
    written = []
    for letter in word:
        spot = col + len(written)
        if puzzle[row][spot] != "." and puzzle[row][spot] != letter:
            # take the word back out
            for old in written:
                puzzle[row][old] = "."  # fault
            return False
        puzzle[row][spot] = letter
        written.append(spot)
    return True
