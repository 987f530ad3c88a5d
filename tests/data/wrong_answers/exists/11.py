def next_letter(board, word, n, i, j, seen):
    seen.append((i, j))
    if n == len(word):
        return True
    for a, b in [(i, j-1), (i, j+1), (i-1, j), (i+1, j)]:
        if a < 0 or b < 0 or a == len(board) or b == len(board[0]):
            continue
        if board[a][b] == word[n] and (a, b) not in seen:
            return next_letter(board, word, n + 1, a, b, seen)
    return False

def exists(board, word):
    seen = []
    for i in range(len(board)):
        for j in range(len(board[0])):
            if board[i][j] == word[0] and next_letter(board, word, 1, i, j, seen):
                return True
    return False
