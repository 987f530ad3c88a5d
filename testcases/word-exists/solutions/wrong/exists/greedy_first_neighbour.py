def nextCell(board, path, letter):
    row, col = path[-1]
    for r, c in [[row + 1, col], [row, col + 1], [row - 1, col], [row, col - 1]]:
        if r >= 0 and c >= 0 and r < len(board) and c < len(board[0]):
            if board[r][c] == letter and [r, c] not in path:
                return [r, c]  # fault
    return None

def exists(board, word):
    for row in range(len(board)):
        for col in range(len(board[0])):
            if board[row][col] == word[0]:
                path = [[row, col]]
                stuck = False
                while not stuck and len(path) < len(word):
                    cell = nextCell(board, path, word[len(path)])
                    if cell == None:
                        stuck = True
                    else:
                        path.append(cell)
                if not stuck:
                    return True
    return False
