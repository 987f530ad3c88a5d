def findVertically(puzzle, word):
    info = None
    c = 0
    while info == None and c < len(puzzle):
        letters = []
        for line in puzzle:
            letters.append(line[c])
        top = 0
        while top + len(word) <= len(letters):
            chunk = letters[top:top + len(word)]
            if chunk == list(word):
                info = {'row': top, 'column': c, 'direction': DIR_D}
            chunk.reverse()
            if chunk == list(word):
                info = {'row': top + len(word) - 1, 'column': c, 'direction': DIR_U}
            top += 1
        c += 1
    return info
