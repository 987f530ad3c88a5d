def findHorizontally(puzzle, word):
    for r in range(len(puzzle)):
        text = "".join(puzzle[r])
        if word in text:
            return {"row": r, "column": text.find(word), "direction": DIR_R}
        if word[::-1] in text:
            start = text.find(word[::-1]) + len(word) - 1
            return {"row": r, "column": start, "direction": DIR_L}
    return None
