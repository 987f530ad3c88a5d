def exists(board, word):
    ROWS = len(board)
    COLS = len(board[0])
    dx = [1, -1, 0, 0]
    dy = [0, 0, 1, -1]

    def helper(i, j, count):
        # all letters found
        if count == len(word):
            return True
        for d in range(4):
            x = i + dx[d]
            y = j + dy[d]
            if 0 <= x < ROWS and 0 <= y < COLS:
                if not taken[x][y] and board[x][y] == word[count]:
                    taken[x][y] = True
                    if helper(x, y, count + 1):
                        return True
                    taken[x][y] = False
        return False

    for i in range(ROWS):
        for j in range(COLS):
            if board[i][j] == word[0]:
                taken = [[False] * COLS for _ in range(ROWS)]
                if helper(i, j, 1):
                    return True
    return False
