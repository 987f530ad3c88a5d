def dig(grid, s, y, x):
    if grid[y][x] != s[0]:
        return False
    if len(s) == 1:
        return True
    keep = grid[y][x]
    grid[y][x] = None
    ok = False
    if y > 0:
        ok = dig(grid, s[1:], y - 1, x)
    if not ok and x > 0:
        ok = dig(grid, s[1:], y, x - 1)
    if not ok and y < len(grid) - 1:
        ok = dig(grid, s[1:], y + 1, x)
    if not ok and x < len(grid[0]) - 1:
        ok = dig(grid, s[1:], y, x + 1)
    grid[y][x] = keep
    return ok

def exists(grid, s):
    for y in range(len(grid)):
        for x in range(len(grid[y])):
            if dig(grid, s, y, x) == True:
                return True
    return False

board = [['T', 'E'], ['M', 'A']]
print(exists(board, "TEAM"))
print(exists(board, "TAME"))
