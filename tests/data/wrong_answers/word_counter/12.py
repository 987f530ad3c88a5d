def diagonal_strings(grid):
    strings = []
    for first_col in range(len(grid[0])):
        length = min(len(grid), len(grid[0]) - first_col)
        strings.append(''.join(grid[k][first_col + k] for k in range(length)))
    for first_row in range(len(grid)):
        length = min(len(grid) - first_row, len(grid[0]))
        strings.append(''.join(grid[first_row + k][k] for k in range(length)))
    return strings


def word_counter(matrix, word):
    strings = [''.join(row) for row in matrix]
    for c in range(len(matrix[0])):
        strings.append(''.join(row[c] for row in matrix))
    strings += diagonal_strings(matrix)
    strings += diagonal_strings(matrix[::-1])

    is_palindrome = word == word[::-1]
    total = 0
    for s in strings:
        total += s.count(word)
        if not is_palindrome:
            total += s[::-1].count(word)
    return total
