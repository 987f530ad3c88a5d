def touching(a, b):
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1  # fault


def exists(board, word):
    where = {}
    for y, row in enumerate(board):
        for x, ch in enumerate(row):
            where.setdefault(ch, []).append((y, x))

    def grow(path):
        if len(path) == len(word):
            return True
        for cell in where.get(word[len(path)], []):
            if cell not in path and (not path or touching(path[-1], cell)):
                if grow(path + [cell]):
                    return True
        return False

    return grow([])
