def willWordFitH(puzzle, word, row, col):
    #too long
    if len(word) > len(puzzle):
        return False
    #overlap
    for x in range(len(word)):
        if puzzle[row][col+x] != '.' and puzzle[row][col+x] != word[x]:
            return False
    #add it
    for x in range(len(word)):
        puzzle[row][col+x] = word[x]
    return True
