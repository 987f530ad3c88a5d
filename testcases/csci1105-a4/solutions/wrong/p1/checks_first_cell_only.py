def willWordFitH(puzzle, word, row, col):
    added = False
    roomLeft = numSize - col
    if roomLeft >= len(word):
        if puzzle[row][col] == "." or puzzle[row][col] == word[0]:  # fault
            i = 0
            while i < len(word):
                puzzle[row][col+i] = word[i]
                i = i + 1
            added = True
    return added
