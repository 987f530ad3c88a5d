from itertools import product


def word_counter(matrix, word):
    height, width = range(len(matrix)), range(len(matrix[0]))
    places = set()
    for r, c, dr, dc in product(height, width, (-1, 0, 1), (-1, 0, 1)):
        if matrix[r][c] != word[0] or dr == dc == 0:
            continue
        r2, c2 = r + dr * (len(word) - 1), c + dc * (len(word) - 1)
        if r2 in height and c2 in width:
            if all(matrix[r + dr * i][c + dc * i] == ch for i, ch in enumerate(word)):
                # the same place read from either end counts once
                places.add((min(r, r2), max(r, r2), min(c, c2), max(c, c2)))  # fault
    return len(places)
