def find_rest(board, word, row, col, so_far):
    if board[row][col] != word[0] or (row, col) in so_far:
        return False
    if len(word) == 1:
        return True

    so_far = so_far + [(row, col)]
    up = down = left = right = False

    if row - 1 > 0:
        up = find_rest(board, word[1:], row - 1, col, so_far)
    if row + 1 < len(board):
        down = find_rest(board, word[1:], row + 1, col, so_far)
    if col - 1 > 0:
        left = find_rest(board, word[1:], row, col - 1, so_far)
    if col + 1 < len(board[0]):
        right = find_rest(board, word[1:], row, col + 1, so_far)

    return up or down or left or right


def exists(board, word):
    found = False
    for row in range(len(board)):
        for col in range(len(board[0])):
            if find_rest(board, word, row, col, []) == True:
                found = True
    return found
