from collections import Counter


def goes(matrix, word, y, x, dy, dx):
    if not word:
        return True
    inside = 0 <= y < len(matrix) and 0 <= x < len(matrix[y])
    return inside and matrix[y][x] == word[0] and goes(matrix, word[1:], y + dy, x + dx, dy, dx)


def word_counter(matrix, word):
    have = Counter(ch for row in matrix for ch in row)
    for letter, need in Counter(word).items():
        if have[letter] <= need:  # fault
            return 0
    score = 0
    for reading in {word, word[::-1]}:
        for y, row in enumerate(matrix):
            for x in range(len(row)):
                for dy, dx in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                    if goes(matrix, reading, y, x, dy, dx):
                        score += 1
    return score
