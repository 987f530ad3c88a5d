def findHorizontally(puzzle, word):
    backwards = word[::-1]
    for r in range(len(puzzle)):
        text = "".join(puzzle[r])
        if word in text:
            return {"row": r, "column": text.find(word), "direction": DIR_R}
        if backwards in text:
            return {"row": r, "column": text.find(backwards), "direction": DIR_L}
    return None
