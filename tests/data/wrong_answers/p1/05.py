def hasRoom(line, word, col):
    cells = line[col:col + len(word)]
    if len(cells) < len(word):
        return False
    return all(cell == "." for cell in cells)


def placeWord(line, word, col):
    for offset, letter in enumerate(word):
        line[col + offset] = letter


def willWordFitH(puzzle, word, row, col):
    if hasRoom(puzzle[row], word, col):
        placeWord(puzzle[row], word, col)
        return True
    return False
