# Function: willWordFitH
# Purpose: see if a word can go in the puzzle and add it if it can
# Inputs: puzzle, word, row, col
# Output: True or False
def willWordFitH(puzzle, word, row, col):
    fits = False
    spaceLeft = numSize - col

    # first make sure there is enough space
    if len(word) <= spaceLeft:
        i = 0
        # now look at the cells
        while i < len(word):
            if puzzle[row][col + i] == ".":
                fits = True
            elif puzzle[row][col + i] == word[i]:
                fits = True
            else:
                fits = False
            i = i + 1

    # put the word in
    if fits == True:
        j = 0
        while j < len(word):
            puzzle[row][col + j] = word[j]
            j = j + 1

    return fits
