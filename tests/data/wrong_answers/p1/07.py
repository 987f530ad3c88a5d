def willWordFitH(puzzle, word, row, col):
    letters = list(word)
    good = 0

    if len(letters) > len(puzzle[0]) - col:
        return False

    # count the spots we are allowed to use
    for n in range(col, col + len(letters)):
        current = puzzle[row][n]
        if current == ".":
            good = good + 1
        elif current in letters:
            good = good + 1

    if good == len(letters):
        for n in range(len(letters)):
            puzzle[row][n + col] = letters[n]
        return True
    else:
        return False
