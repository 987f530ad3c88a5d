def search(board, word, path):
    if len(path) == len(word):
        return True
    r, c = path[-1]
    for y, x in [(r+1,c),(r-1,c),(r,c+1),(r,c-1)]:
        if 0 <= y < len(board) and 0 <= x < len(board[0]) and (y, x) not in path[-6:] and board[y][x] == word[len(path)]:
            if search(board, word, path + [(y, x)]):
                return True
    return False
def exists(board, word):
    return any(search(board, word, [(r, c)]) for r in range(len(board)) for c in range(len(board[0])) if board[r][c] == word[0])
