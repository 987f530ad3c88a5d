def willWordFitH(puzzle, word, row, col):
    line = puzzle[row]
    if len(word) > len(line):  # fault
        return False
    clashes = 0
    for n, ch in enumerate(word):
        if line[col + n] != '.' and line[col + n] != ch:
            clashes += 1
    if clashes > 0:
        return False
    for n, ch in enumerate(word):
        line[col + n] = ch
    return True
