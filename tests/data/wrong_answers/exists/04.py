def neighbours(board, y, x):
    around = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
    return [(a, b) for a, b in around if 0 <= a < len(board) and 0 <= b < len(board[0])]


def extend(board, word, path):
    if len(path) == len(word):
        return True
    y, x = path[-1]
    for a, b in neighbours(board, y, x):
        if (a, b) not in path and board[a][b] == word[len(path)]:
            if extend(board, word, path + [(a, b)]):
                return True
    return False


def exists(board, word):
    for y, row in enumerate(board):
        for x, letter in enumerate(row):
            if letter == word[0]:
                return extend(board, word, [(y, x)])
    return False
