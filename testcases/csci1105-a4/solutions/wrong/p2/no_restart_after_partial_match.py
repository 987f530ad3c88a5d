def walk(row, columns, word):
    matched = 0
    for c in columns:
        if row[c] == word[matched]:
            matched += 1
        elif row[c] == word[0]:
            matched = 1  # fault
        else:
            matched = 0
        if matched == len(word):
            return c
    return None

def findHorizontally(puzzle, word):
    n = len(puzzle)
    for r in range(n):
        end = walk(puzzle[r], range(n), word)
        if end is not None:
            return {"row": r, "column": end - len(word) + 1, "direction": DIR_R}
        end = walk(puzzle[r], range(n - 1, -1, -1), word)
        if end is not None:
            return {"row": r, "column": end + len(word) - 1, "direction": DIR_L}
    return None
