def word_counter(matrix, word):
    moves = {"right": [0, 1], "down": [1, 0], "down right": [1, 1], "down left": [1, -1]}
    answer = 0
    row = 0
    while row < len(matrix):
        col = 0
        while col < len(matrix[row]):
            for name in moves:
                r = row
                c = col
                attempt = ""
                while len(attempt) < len(word) and r < len(matrix) and 0 <= c < len(matrix[0]):
                    attempt += matrix[r][c]
                    r += moves[name][0]
                    c += moves[name][1]
                if attempt == word:
                    answer += 1
            col += 1
        row += 1
    return answer
