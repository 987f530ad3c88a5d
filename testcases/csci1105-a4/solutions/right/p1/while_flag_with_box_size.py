def willWordFitH(puzzle, word, row, col):
    fits = True
    count = 0
    while fits == True and count < len(word):
        if col + count >= numSize:
            fits = False
        elif puzzle[row][col + count] == ".":
            count = count + 1
        elif puzzle[row][col + count] == word[count]:
            count = count + 1
        else:
            fits = False
    if fits == True:
        while count > 0:
            count = count - 1
            puzzle[row][col + count] = word[count]
    return fits
