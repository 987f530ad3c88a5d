def findHorizontally(puzzle, word):
    for r in range(len(puzzle)):
        line = "".join(puzzle[r])
        for c in range(len(line)):
            if line[c] != word[0]:
                continue
            # see which side the next letter is on
            if line[c + 1:c + 2] == word[1:2] or len(word) == 1:
                if line[c:].startswith(word):
                    return {"row": r, "column": c, "direction": DIR_R}
            elif c > 0 and line[c - 1] == word[1]:  # fault
                if line[:c + 1].endswith(word[::-1]):
                    return {"row": r, "column": c, "direction": DIR_L}
    return None
