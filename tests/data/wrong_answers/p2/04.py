def findHorizontally(puzzle, word):
    for i in range(len(puzzle)):
        s = ''.join(puzzle[i])
        rev = s[::-1]
        if word in s:
            return {'row':i, 'column':s.index(word), 'direction':DIR_R}
        elif word in rev:
            return {'row':i, 'column':len(s)-1-rev.index(word), 'direction':DIR_L}
        else:
            return None
