def dfs(board, word, i, j):
    if len(word) == 0:
        return True
    try:
        letter = board[i][j]
    except IndexError:
        return False
    if letter != word[0]:
        return False

    board[i][j] = '#'
    rest = word[1:]
    result = dfs(board, rest, i, j+1) or dfs(board, rest, i+1, j) or dfs(board, rest, i, j-1) or dfs(board, rest, i-1, j)
    board[i][j] = letter
    return result

def exists(board, word):
    for i in range(len(board)):
        for j in range(len(board[i])):
            if dfs(board, word, i, j):
                return True
    return False
