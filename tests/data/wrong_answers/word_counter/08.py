def same(temp, word):
    if temp == word or temp == word[::-1]:
        return True
    else:
        return False


def word_counter(matrix, word):
    n = len(matrix)      # rows
    m = len(matrix[0])   # columns
    L = len(word)
    occurrences = 0

    # 1. across
    for i in range(n):
        for j in range(m - L + 1):
            temp = ""
            for k in range(L):
                temp += matrix[i][j + k]
            if same(temp, word):
                occurrences += 1

    # 2. up and down
    for i in range(n - L + 1):
        for j in range(m):
            temp = ""
            for k in range(L):
                temp += matrix[i + k][j]
            if same(temp, word):
                occurrences += 1

    # 3. diagonal to the right
    for i in range(n - L + 1):
        for j in range(m - L + 1):
            temp = ""
            for k in range(L):
                temp += matrix[i + k][j + k]
            if same(temp, word):
                occurrences += 1

    # 4. diagonal to the left
    for i in range(n - L + 1):
        for j in range(L, m):
            temp = ""
            for k in range(L):
                temp += matrix[i + k][j - k]
            if same(temp, word):
                occurrences += 1

    return occurrences
