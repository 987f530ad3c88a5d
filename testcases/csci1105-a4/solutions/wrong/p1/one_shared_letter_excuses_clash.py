def willWordFitH(puzzle, word, row, col):
    if len(word) + col > len(puzzle):
        return False
    taken = 0
    same = 0
    for i in range(len(word)):
        if puzzle[row][i + col] != ".":
            taken += 1
        if puzzle[row][i + col] == word[i]:
            same += 1
    if taken == 0 or same > 0:  # fault
        for i in range(len(word)):
            puzzle[row][i + col] = word[i]
        return True
    return False
