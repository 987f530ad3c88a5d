def findVertically(puzzle, word):
    for colNum in range(len(puzzle)):
        down = ""
        up = ""
        for line in puzzle:
            down = down + line[colNum]
            up = line[colNum] + up
        if down.find(word) != -1:
            return {'row': down.find(word), 'column': colNum, 'direction': DIR_D}
        if up.find(word) != -1:
            return {'row': up.find(word), 'column': colNum, 'direction': DIR_U}  # fault
    return None
