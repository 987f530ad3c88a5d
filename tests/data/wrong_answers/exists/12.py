def solve(board, word, used, r, c, idx):
    # off the board
    if r < 0 or c < 0 or r > len(board) - 1 or c > len(board[0]) - 1:
        return False
    # been here already
    if used[r][c]:
        return False
    # got the whole word
    if idx == len(word):
        return True
    # different letter
    if board[r][c] != word[idx]:
        return False

    used[r][c] = True
    worked = False
    for step in ((-1, 0), (0, 1), (1, 0), (0, -1)):
        if not worked:
            worked = solve(board, word, used, r + step[0], c + step[1], idx + 1)
    used[r][c] = False
    return worked


def exists(board, word):
    used = []
    for line in board:
        used.append([False] * len(line))

    for r in range(len(board)):
        for c in range(len(board[0])):
            if solve(board, word, used, r, c, 0):
                return True
    return False
