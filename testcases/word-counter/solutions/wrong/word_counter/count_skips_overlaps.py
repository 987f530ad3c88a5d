def all_lines(matrix):
    h, w = len(matrix), len(matrix[0])
    yield from matrix
    yield from zip(*matrix)
    for grid in matrix, matrix[::-1]:
        for d in range(-h + 1, w):
            yield [grid[i][i + d] for i in range(h) if 0 <= i + d < w]


def word_counter(matrix, word):
    total = 0
    for line in all_lines(matrix):
        for reading in {word, word[::-1]}:
            total += "".join(line).count(reading)  # fault
    return total
