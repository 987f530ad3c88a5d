def rowToString(row):
    string = ""
    for ch in row:
        string += ch
    return string

def findHorizontally(puzzle, word):
    for i in range(0, len(puzzle)):
        right = rowToString(puzzle[i]).find(word)
        left = rowToString(puzzle[i][::-1]).find(word)

        if right >= 0:
            location = {"row": i, "column": right, "direction": DIR_R}
            return location
        elif left >= 0:
            location = {"row": i, "column": left, "direction": DIR_L}
            return location
    return None
