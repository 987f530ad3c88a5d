def search(board, word, r, c, visited):
    if word == "":
        return True
    if r < 0 or r >= len(board) or c < 0 or c >= len(board[0]):
        return False
    if (r, c) in visited or board[r][c] != word[0]:
        return False

    visited.add((r, c))
    for nr, nc in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
        if search(board, word[1:], nr, nc, visited):
            return True
    return False


def exists(board, word):
    for r in range(len(board)):
        for c in range(len(board[0])):
            if search(board, word, r, c, set()):
                return True
    return False
