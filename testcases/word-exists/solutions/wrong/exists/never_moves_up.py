def exists(board, word):
    def go(i, j, trail):
        if len(trail) == len(word):
            return True
        if not (0 <= i < len(board) and 0 <= j < len(board[i])):
            return False
        if (i, j) in trail or board[i][j] != word[len(trail)]:
            return False
        trail = trail + [(i, j)]
        return go(i, j + 1, trail) or go(i, j - 1, trail) or go(i + 1, j, trail)  # fault

    return any(go(i, j, []) for i in range(len(board)) for j in range(len(board[i])))


print(exists([["H", "I"]], "HI"))
