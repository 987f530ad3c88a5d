import numpy as np


def exists(board, word):
    grid = np.pad(np.array(board), 1, constant_values="")
    free = np.ones(grid.shape, dtype=bool)

    def walk(y, x, i):
        if not free[y, x] or grid[y, x] != word[i]:
            return False
        if i + 1 == len(word):
            return True
        free[y, x] = False
        done = any(walk(y + dy, x + dx, i + 1) for dy, dx in ((1, 0), (0, 1), (-1, 0), (0, -1)))
        free[y, x] = True
        return done

    return any(walk(y, x, 0) for y, x in np.argwhere(grid == word[0]).tolist())
