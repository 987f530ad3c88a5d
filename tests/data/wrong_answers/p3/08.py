# Question 3
# Looks up and down each column for the word.
# Returns a dictionary with the row, column and direction.

def findVertically(puzzle, word):
    # variables
    gridSize = len(puzzle)
    isFound = False
    foundRow = 0
    foundCol = 0
    foundDir = 0

    # go through the columns
    for col in range(gridSize):
        # every place the word could be
        for row in range(gridSize - len(word) + 1):
            guess = ""
            for k in range(len(word)):
                guess = guess + puzzle[row + k][col]

            if guess == word:
                isFound = True
                foundRow = row
                foundCol = col
                foundDir = DIR_D
                break
            elif guess[::-1] == word:
                isFound = True
                foundRow = row + len(word) - 1
                foundCol = col
                foundDir = DIR_U
                break

    # give back the answer
    if isFound == True:
        return {"row": foundRow, "column": foundCol, "direction": foundDir}
    else:
        return None
