def findHorizontally(puzzle, word):
    letters = list(word)
    n = len(letters)
    for rowNum, line in enumerate(puzzle):
        result = {}
        flipped = line[::-1]
        for i in range(len(line)):
            if flipped[i:i+n] == letters:
                result['direction'] = DIR_L
                result['column'] = len(line) - 1 - i
                result['row'] = rowNum
                return result
        for i in range(len(line)):
            if line[i:i+n] == letters:
                result['direction'] = DIR_R
                result['column'] = i
                result['row'] = rowNum
                return result
