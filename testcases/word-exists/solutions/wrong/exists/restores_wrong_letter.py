from copy import deepcopy

OFFSETS = ((-1, 0), (0, -1), (1, 0), (0, 1))


def backtrack(grid, word, n, r, c):
    if n == len(word):
        return True
    if not 0 <= r < len(grid) or not 0 <= c < len(grid[r]) or grid[r][c] != word[n]:
        return False
    grid[r][c] = " "
    for dr, dc in OFFSETS:
        if backtrack(grid, word, n + 1, r + dr, c + dc):
            return True
    grid[r][c] = word[0]  # fault
    return False


def exists(board, word):
    for r, row in enumerate(board):
        for c, letter in enumerate(row):
            if letter == word[0] and backtrack(deepcopy(board), word, 0, r, c):
                return True
    return False
