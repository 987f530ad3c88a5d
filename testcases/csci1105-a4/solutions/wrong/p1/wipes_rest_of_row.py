def willWordFitH(puzzle, word, row, col):
    before = "".join(puzzle[row])
    spare = len(before) - col - len(word)
    if spare < 0:
        return False
    bad = [i for i in range(len(word)) if before[col + i] not in (".", word[i])]
    if bad:
        return False
    after = before[:col] + word + "." * spare  # fault
    puzzle[row] = list(after)
    return True
