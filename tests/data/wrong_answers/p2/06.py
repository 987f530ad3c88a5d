def findHorizontally(puzzle, word):
    result = {}
    rowCount = 0
    for line in puzzle:
        joined = "".join(line)
        if word in joined:
            result["row"] = rowCount
            result["column"] = line.index(word[0])
            result["direction"] = DIR_R
            return result
        if word in "".join(reversed(line)):
            result["row"] = rowCount
            result["column"] = line.index(word[0])
            result["direction"] = DIR_L
            return result
        rowCount += 1
    return None
