def exists(grid, target):
    todo = []
    for r in range(len(grid)):
        for c in range(len(grid[r])):
            if grid[r][c] == target[0]:
                todo.append((r, c, 1, set()))  # fault
    while todo:
        r, c, done, used = todo.pop()
        if done == len(target):
            return True
        for y, x in [(r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)]:
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]):
                if (y, x) not in used and grid[y][x] == target[done]:
                    todo.append((y, x, done + 1, used | {(y, x)}))
    return False
