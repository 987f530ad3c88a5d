def scan(cells, word):
    # gives back the index the word starts at, -1 if it isnt there
    matched = 0
    for position in range(len(cells)):
        if cells[position] == word[matched]:
            matched = matched + 1
            if matched == len(word):
                return position - len(word) + 1
        else:
            matched = 0
    return -1


def findHorizontally(puzzle, word):
    found = False
    info = None
    row = 0
    while not found and row < len(puzzle):
        spot = scan(puzzle[row], word)
        if spot != -1:
            found = True
            info = {"row": row, "column": spot, "direction": DIR_R}
        else:
            spot = scan(puzzle[row], word[::-1])
            if spot != -1:
                found = True
                info = {"row": row, "column": spot + len(word) - 1, "direction": DIR_L}
        row = row + 1
    return info
