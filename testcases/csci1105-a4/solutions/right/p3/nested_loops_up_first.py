def findVertically(puzzle, word):
    for col in range(len(puzzle[0])):
        for row in range(len(puzzle)):
            # going up
            if row - len(word) + 1 >= 0:
                built = ""
                for i in range(len(word)):
                    built = built + puzzle[row - i][col]
                if built == word:
                    return {"row": row, "column": col, "direction": DIR_U}
            # going down
            if row + len(word) <= len(puzzle):
                built = ""
                for i in range(len(word)):
                    built = built + puzzle[row + i][col]
                if built == word:
                    return {"row": row, "column": col, "direction": DIR_D}
