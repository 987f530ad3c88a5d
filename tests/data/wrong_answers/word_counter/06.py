def count_in_list(chars, word):
    times = 0
    for i in range(len(chars) - len(word) + 1):
        part = "".join(chars[i:i + len(word)])
        if part == word or part[::-1] == word:
            times += 1
    return times


def get_columns(matrix):
    return [list(column) for column in zip(*matrix)]


def get_diagonals(matrix):
    diagonals = []
    for start in range(len(matrix[0])):
        diagonal = []
        for i in range(len(matrix)):
            if start + i < len(matrix[0]):
                diagonal.append(matrix[i][start + i])
        diagonals.append(diagonal)
    return diagonals


def word_counter(matrix, word):
    mirrored = [row[::-1] for row in matrix]
    lists = matrix + get_columns(matrix) + get_diagonals(matrix) + get_diagonals(mirrored)
    return sum(count_in_list(chars, word) for chars in lists)
