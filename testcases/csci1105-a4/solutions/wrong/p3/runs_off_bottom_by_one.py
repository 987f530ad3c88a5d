def findVertically(puzzle, word):
    height = len(puzzle)
    for col in range(height):
        for top in range(height - len(word) + 2):  # fault
            for i, ch in enumerate(word):
                if puzzle[top + i][col] != ch:
                    break
            else:
                return {"row": top, "column": col, "direction": DIR_D}
        for bottom in range(len(word) - 1, height):
            for i, ch in enumerate(word):
                if puzzle[bottom - i][col] != ch:
                    break
            else:
                return {"row": bottom, "column": col, "direction": DIR_U}
    return None
