def willWordFitH(puzzle, word, row, col):
    span = slice(col, col + len(word))
    cells = puzzle[row][span]
    ok = len(cells) == len(word) and all(c in (".", w) for c, w in zip(cells, word))
    if ok:
        puzzle[row][span] = word
    return ok
