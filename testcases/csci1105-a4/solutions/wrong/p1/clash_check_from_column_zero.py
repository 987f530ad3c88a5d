def blocked(line, word, start):
    for i in range(len(word)):
        if line[i] not in "." + word[i]:  # fault
            return True
    return False

def place(line, word, start):
    for i in range(len(word)):
        line[start + i] = word[i]

def willWordFitH(puzzle, word, row, col):
    if col + len(word) > numSize or blocked(puzzle[row], word, col):
        return False
    place(puzzle[row], word, col)
    return True
