def word_counter(matrix, word):
    cnt = 0
    for x in range(len(matrix)):
        for y in range(len(matrix[x])):
            for a in (-1, 0, 1):
                for b in (-1, 0, 1):
                    if a == 0 and b == 0:
                        continue
                    s = ''
                    try:
                        for k in range(len(word)):
                            s += matrix[x + a * k][y + b * k]
                    except IndexError:
                        pass
                    if s == word:
                        cnt += 1
    if word == word[::-1]:
        cnt = cnt // 2
    return cnt
