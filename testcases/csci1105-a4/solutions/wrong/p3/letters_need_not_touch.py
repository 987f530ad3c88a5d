def search(puzzle, word, col, rows):
    got = []
    for r in rows:
        if puzzle[r][col] == word[len(got)]:  # fault
            got.append(r)
            if len(got) == len(word):
                return got[0]
    return -1

def findVertically(puzzle, word):
    order = list(range(len(puzzle)))
    for col in order:
        start = search(puzzle, word, col, order)
        if start > -1:
            return {"row": start, "column": col, "direction": DIR_D}
        start = search(puzzle, word, col, order[::-1])
        if start > -1:
            return {"row": start, "column": col, "direction": DIR_U}
    return None
