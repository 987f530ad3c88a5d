def reads(line, start, step, word):
    try:
        for k in range(len(word)):
            if line[start + k * step] != word[k]:  # fault
                return False
    except IndexError:
        return False
    return True

def findHorizontally(puzzle, word):
    for row in range(len(puzzle)):
        for col in range(len(puzzle)):
            if reads(puzzle[row], col, 1, word):
                return {"row": row, "column": col, "direction": DIR_R}
            if reads(puzzle[row], col, -1, word):
                return {"row": row, "column": col, "direction": DIR_L}
