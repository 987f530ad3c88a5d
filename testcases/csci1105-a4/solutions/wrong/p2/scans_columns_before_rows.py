from itertools import product


def findHorizontally(puzzle, word):
    for col, row in product(range(len(puzzle)), repeat=2):  # fault
        options = {DIR_R: puzzle[row][col:], DIR_L: puzzle[row][col::-1]}
        for direction, cells in options.items():
            if "".join(cells).startswith(word):
                return {"row": row, "column": col, "direction": direction}
    return None
