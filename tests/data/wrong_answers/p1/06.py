def willWordFitH(puzzle, word, row, col):
    wordLength = len(word)
    start = puzzle[row][col]

    if wordLength + col <= numSize:
        if start == "." or start == word[0]:
            count = 0
            for c in range(col, col + wordLength):
                puzzle[row][c] = word[count]
                count += 1
            return True
        else:
            return False
    else:
        return False
