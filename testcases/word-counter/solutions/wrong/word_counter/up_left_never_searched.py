MOVES = {
    "right": (0, 1),
    "left": (0, -1),
    "down": (1, 0),
    "up": (-1, 0),
    "down-right": (1, 1),
    "down-left": (1, -1),
    "up-right": (-1, 1),  # fault
}


def trace(matrix, word, row, col, move):
    cells = []
    for letter in word:
        if row < 0 or col < 0 or row >= len(matrix) or col >= len(matrix[0]):
            return None
        if matrix[row][col] != letter:
            return None
        cells.append((row, col))
        row += move[0]
        col += move[1]
    return tuple(sorted(cells))


def word_counter(matrix, word):
    found = set()
    for row in range(len(matrix)):
        for col in range(len(matrix[0])):
            for move in MOVES.values():
                cells = trace(matrix, word, row, col, move)
                if cells:
                    found.add(cells)
    return len(found)
