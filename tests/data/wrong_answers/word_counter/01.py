DIRECTIONS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def is_at(matrix, word, row, col, d_row, d_col):
    for letter in word:
        if not (0 <= row < len(matrix) and 0 <= col < len(matrix[0])):
            return False
        if matrix[row][col] != letter:
            return False
        row += d_row
        col += d_col
    return True


def word_counter(matrix, word):
    total = 0
    for row in range(len(matrix)):
        for col in range(len(matrix[0])):
            for d_row, d_col in DIRECTIONS:
                if is_at(matrix, word, row, col, d_row, d_col):
                    total += 1
    return total
