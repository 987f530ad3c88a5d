# findHorizontally
# Goes through every cell. When a cell has the first letter of the word
# it follows the letters to the right and then to the left.
def findHorizontally(puzzle, word):
    for r in range(len(puzzle)):
        for c in range(len(puzzle[r])):
            if puzzle[r][c] == word[0]:

                # right
                k = 0
                while k < len(word) and puzzle[r][c + k] == word[k]:
                    k += 1
                if k == len(word):
                    return {"row": r, "column": c, "direction": DIR_R}

                # left
                k = 0
                while k < len(word) and c - k >= 0 and puzzle[r][c - k] == word[k]:
                    k += 1
                if k == len(word):
                    return {"row": r, "column": c, "direction": DIR_L}
    return None
