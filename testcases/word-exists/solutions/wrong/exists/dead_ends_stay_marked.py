def look(board, word, r, c, seen):
    if word == "":
        return True
    if r < 0 or r >= len(board) or c < 0 or c >= len(board[0]):
        return False
    if seen[r][c] or board[r][c] != word[0]:
        return False
    seen[r][c] = True
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if look(board, word[1:], r + dr, c + dc, seen):
            return True
    return False  # fault


def exists(board, word):
    for r in range(len(board)):
        for c in range(len(board[0])):
            seen = [[False] * len(board[0]) for _ in board]
            if look(board, word, r, c, seen):
                return True
    return False
