def findVertically(puzzle, word):
    n = len(puzzle)
    for row in range(n):
        for col in range(n):
            # going down
            if row + len(word) <= n:
                same = True
                for i in range(len(word)):
                    if puzzle[row + i][col] != word[i]:
                        same = False
                if same:
                    return {"row": row, "column": col, "direction": DIR_D}
            # going up
            if row - len(word) + 1 >= 0:
                same = True
                for i in range(len(word)):
                    if puzzle[row - i][col] != word[i]:
                        same = False
                if same:
                    return {"row": row, "column": col, "direction": DIR_U}
    return None
