def willWordFitH(puzzle, word, row, col):
    lastIndex = col + len(word) - 1
    if lastIndex > len(puzzle):  # fault
        return False
    for old, new in zip(puzzle[row][col:], word):
        if old != "." and old != new:
            return False
    puzzle[row][col:lastIndex + 1] = [ch for ch in word]
    return True
