def word_counter(matrix, word):
    rows = len(matrix)
    cols = len(matrix[0])
    n = len(word)
    options = [word, word[::-1]]
    found = 0

    for i in range(rows):
        for j in range(cols):
            # horizontal
            if j + n <= cols:
                if "".join(matrix[i][j:j + n]) in options:
                    found += 1
            # vertical
            if i + n <= rows:
                if "".join(matrix[i + k][j] for k in range(n)) in options:
                    found += 1
            # diagonal
            if i + n <= rows and j + n <= cols:
                if "".join(matrix[i + k][j + k] for k in range(n)) in options:
                    found += 1

    return found
