def same(matrix, word, i, j, di, dj):
    for k in range(len(word)):
        if matrix[i + k*di][j + k*dj] != word[k]:
            return False
    return True

def word_counter(matrix, word):
    words = [word]
    if word[::-1] != word:
        words.append(word[::-1])
    n = len(word)
    cnt = 0
    for w in words:
        for i in range(len(matrix)):
            for j in range(len(matrix[0])):
                room_right = j + n <= len(matrix[0])
                room_left = j - n + 1 >= 0
                room_down = i + n - 1 <= len(matrix)  # fault
                if room_right and same(matrix, w, i, j, 0, 1):
                    cnt += 1
                if room_down and same(matrix, w, i, j, 1, 0):
                    cnt += 1
                if room_down and room_right and same(matrix, w, i, j, 1, 1):
                    cnt += 1
                if room_down and room_left and same(matrix, w, i, j, 1, -1):
                    cnt += 1
    return cnt
