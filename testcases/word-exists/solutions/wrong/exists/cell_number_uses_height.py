def exists(board, word):
    m = len(board)
    n = len(board[0])

    def solve(i, j, pos, mask):
        if pos == len(word):
            return True
        if min(i, j) < 0 or i == m or j == n:
            return False
        bit = 1 << (i * m + j)  # fault
        if mask & bit or board[i][j] != word[pos]:
            return False
        steps = zip((0, 0, 1, -1), (1, -1, 0, 0))
        return any(solve(i + di, j + dj, pos + 1, mask | bit) for di, dj in steps)

    return any(solve(i, j, 0, 0) for i in range(m) for j in range(n))
