# checks if we are allowed to move onto a square
def can_use(board, row, col, letter, used):
    if row < 0 or col < 0:
        return False
    if row >= len(board) or col >= len(board[0]):
        return False
    if [row, col] in used:
        return False
    return board[row][col] == letter


# spells out the word from a starting square
def try_from(board, word, row, col):
    used = [[row, col]]
    index = 1
    stuck = False
    while index < len(word) and stuck == False:
        letter = word[index]
        if can_use(board, row, col + 1, letter, used):
            col = col + 1
        elif can_use(board, row + 1, col, letter, used):
            row = row + 1
        elif can_use(board, row, col - 1, letter, used):
            col = col - 1
        elif can_use(board, row - 1, col, letter, used):
            row = row - 1
        else:
            stuck = True
        used.append([row, col])
        index = index + 1
    return not stuck


def exists(board, word):
    for row in range(len(board)):
        for col in range(len(board[row])):
            if board[row][col] == word[0]:
                if try_from(board, word, row, col):
                    return True
    return False
