def exists(board, word):
    """True if word can be traced on the board."""
    for row in range(len(board)):
        for col in range(len(board[0])):
            if trace(board, word, row, col, 0, None):
                return True
    return False


def trace(board, word, row, col, pos, came_from):
    """Match word[pos] at this cell and carry on from it."""
    if board[row][col] != word[pos]:
        return False
    if pos == len(word) - 1:
        return True

    for r, c in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
        if (r, c) == came_from:
            continue
        if r in range(len(board)) and c in range(len(board[0])):
            if trace(board, word, r, c, pos + 1, (row, col)):
                return True
    return False
