DIRS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)]

def word_counter(matrix, word):
    count = 0
    n = len(word)
    for i in range(len(matrix)):
        for j in range(len(matrix[i])):
            for a, b in DIRS:
                if 0 <= i + a * (n - 1) < len(matrix) and 0 <= j + b * (n - 1) < len(matrix[i]):
                    if all(matrix[i + a * k][j + b * k] == word[k] for k in range(n)):
                        count += 1
    return count  # fault
