def isFree(cell, word):
    return cell == "." or cell in word  # fault


def willWordFitH(puzzle, word, row, col):
    columns = range(col, col + len(word))
    if columns[-1] >= len(puzzle):
        return False
    if not all(isFree(puzzle[row][c], word) for c in columns):
        return False
    for c, letter in zip(columns, word):
        puzzle[row][c] = letter
    return True
