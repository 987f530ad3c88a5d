def exists(board, word):
    paths = []
    for r in range(len(board)):
        for c in range(len(board[0])):
            if board[r][c] == word[0]:
                paths.append([[r, c]])

    while len(paths) > 0:
        path = paths.pop()
        if len(path) == len(word):
            return True
        r = path[-1][0]
        c = path[-1][1]
        for move in [[0, 1], [0, -1], [1, 0], [-1, 0]]:
            nr = r + move[0]
            nc = c + move[1]
            if nr >= 0 and nc >= 0 and nr < len(board) and nc < len(board[0]):
                if board[nr][nc] == word[len(path)] and [nr, nc] not in path:
                    paths.append(path + [[nr, nc]])
