name = input("What is your name? ")
print("Hello", name)

DOWN = [0, 1, 0, -1]
ACROSS = [1, 0, -1, 0]

def exists(theBoard, theWord):
    found = False
    width = len(theBoard[0])
    start = 0
    while not found and start < len(theBoard) * width:
        path = []
        tried = []
        if theBoard[start // width][start % width] == theWord[0]:
            path.append([start // width, start % width])
            tried.append(0)
        while not found and path != []:
            if len(path) == len(theWord):
                found = True
            elif tried[-1] == 4:
                path.pop()
                tried.pop()
            else:
                r = path[-1][0] + DOWN[tried[-1]]
                c = path[-1][1] + ACROSS[tried[-1]]
                tried[-1] = tried[-1] + 1
                if r >= 0 and c >= 0 and r < len(theBoard) and c < width:
                    if theBoard[r][c] == theWord[len(path)] and [r, c] not in path:
                        path.append([r, c])
                        tried.append(0)
        start = start + 1
    return found
