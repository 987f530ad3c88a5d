def exists(board, word):
    h = len(board)
    w = len(board[0])

    def go(i, j, k):
        if k == len(word):
            return True
        if not (0 <= i < h and 0 <= j < w) or board[i][j] != word[k]:
            return False
        return (go(i + 1, j, k + 1) or go(i - 1, j, k + 1) or
                go(i, j + 1, k + 1) or go(i, j - 1, k + 1))

    return any(go(i, j, 0) for i in range(h) for j in range(w))
