def exists(board, word):
    stack = []
    for r, row in enumerate(board):
        for c, letter in enumerate(row):
            if letter == word[0]:
                stack.append([(r, c)])
    while len(stack) > 0:
        path = stack.pop()
        if len(path) == len(word):
            return True
        r, c = path[-1]
        for nr, nc in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if nr in range(len(board)) and nc in range(len(board[0])):
                if board[nr][nc] == word[len(path)] and (nr, nc) not in path:
                    stack.append(path + [(nr, nc)])
    return False


assert exists([["N", "O"], ["E", "T"]], "NOTE")
assert exists([["N", "O"], ["E", "T"]], "TEON")
