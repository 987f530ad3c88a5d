def exists(board, word):
    used = set()

    def search(r, c, i):
        if r < 0 or c < 0 or r >= len(board) or c >= len(board[0]):
            return False
        if (r, c) in used or board[r][c] != word[i]:
            return False
        if i == len(word) - 1:
            return True
        used.add((r, c))
        found = (search(r + 1, c, i + 1) or search(r - 1, c, i + 1)
                 or search(r, c + 1, i + 1) or search(r, c - 1, i + 1))
        used.remove((r, c))
        return found

    for r in range(len(board)):
        for c in range(len(board[0])):
            if search(r, c, 0):
                return True
    return False
