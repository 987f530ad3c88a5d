def check(matrix, word, i, j, di, dj):
    ok = True
    for n in range(len(word)):
        a = i + n*di
        b = j + n*dj
        if a < 0 or b < 0 or a > len(matrix)-1 or b > len(matrix[0])-1:
            ok = False
        else:
            if matrix[a][b] != word[n]:
                ok = False
    return ok

def word_counter(matrix, word):
    count = 0
    for i in range(len(matrix)):
        for j in range(len(matrix[i])):
            if check(matrix, word, i, j, 0, 1):
                count += 1
            elif check(matrix, word, i, j, 0, -1):
                count += 1
            elif check(matrix, word, i, j, 1, 0):
                count += 1
            elif check(matrix, word, i, j, -1, 0):
                count += 1
            elif check(matrix, word, i, j, 1, 1):
                count += 1
            elif check(matrix, word, i, j, -1, -1):
                count += 1
            elif check(matrix, word, i, j, 1, -1):
                count += 1
            elif check(matrix, word, i, j, -1, 1):
                count += 1
    # palindromes read the same from both ends
    if word == word[::-1]:
        return count // 2
    return count
