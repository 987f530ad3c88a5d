def tooLong(word, col):
    if col + len(word) > numSize:
        return True
    return False

def blocked(puzzle, word, row, col):
    for i in range(len(word)):
        cell = puzzle[row][i]
        if cell.isalpha() and cell != word[i]:
            return True
    return False

def willWordFitH(puzzle, word, row, col):
    # two ways it can fail
    if tooLong(word, col) or blocked(puzzle, word, row, col):
        return False

    # otherwise add the word
    for ch in word:
        puzzle[row][col] = ch
        col = col + 1
    return True
