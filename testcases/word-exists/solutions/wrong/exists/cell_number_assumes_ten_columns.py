def search(board, word, r, c, k, seen):
    if k == len(word):
        return True
    if r < 0 or c < 0 or r >= len(board) or c >= len(board[0]):
        return False
    if r * 10 + c in seen or board[r][c] != word[k]:
        return False
    seen.add(r * 10 + c)
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if search(board, word, r + dr, c + dc, k + 1, seen):
            return True
    seen.remove(r * 10 + c)
    return False

def exists(board, word):
    for r in range(len(board)):
        for c in range(len(board[0])):
            if search(board, word, r, c, 0, set()):
                return True
    return False
