def willWordFitH(puzzle, word, row, col):
    line = "".join(puzzle[row])
    if len(line[col:]) < len(word):
        return False

    clashes = [k for k in range(len(word)) if line[col + k] not in "." + word[k]]
    if clashes:
        return False

    # everything before + the word + everything after
    line = line[:col] + word + line[col + len(word):]
    return True
