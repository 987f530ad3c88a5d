import itertools

def exists(board, word):
    cells = list(itertools.product(range(len(board)), range(len(board[0]))))
    current = [(r, c) for r, c in cells if board[r][c] == word[0]]
    for letter in word[1:]:
        current = [
            (r, c) for r, c in cells
            if board[r][c] == letter
            and any(abs(r - a) + abs(c - b) == 1 for a, b in current)  # fault
        ]
    return current != []
