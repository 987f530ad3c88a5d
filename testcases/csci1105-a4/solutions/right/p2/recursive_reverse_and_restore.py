def startOf(cells, word, at=0):
    if at + len(word) > len(cells):
        return -1
    if "".join(cells[at:at + len(word)]) == word:
        return at
    return startOf(cells, word, at + 1)

def findHorizontally(puzzle, word, row=0):
    if row == len(puzzle):
        return None
    forwards = startOf(puzzle[row], word)
    puzzle[row].reverse()
    backwards = startOf(puzzle[row], word)
    puzzle[row].reverse()   # put it back
    if forwards != -1:
        return {"row": row, "column": forwards, "direction": DIR_R}
    if backwards != -1:
        return {"row": row, "column": len(puzzle) - backwards - 1, "direction": DIR_L}
    return findHorizontally(puzzle, word, row + 1)
