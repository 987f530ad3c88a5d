def findVertically(puzzle, word):
    for colNum in range(len(puzzle)):
        letters = [line[colNum] for line in puzzle]

        if word[0] in letters:
            start = letters.index(word[0])
            below = "".join(letters[start:])
            above = "".join(letters[:start + 1])[::-1]

            if below.startswith(word):
                return {"row": start, "column": colNum, "direction": DIR_D}
            elif above.startswith(word):
                return {"row": start, "column": colNum, "direction": DIR_U}

    return None
