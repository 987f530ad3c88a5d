import numpy as np


def word_counter(matrix, word):
    grid = np.array(matrix)
    lines = grid.tolist() + grid.T.tolist()
    width = grid.shape[1]
    for offset in range(-width + 1, width):  # fault
        lines.append(np.diagonal(grid, offset).tolist())
        lines.append(np.diagonal(grid[:, ::-1], offset).tolist())
    targets = [list(word), list(word[::-1])]
    count = 0
    for line in lines:
        for start in range(len(line)):
            if line[start:start + len(word)] in targets:
                count += 1
    return count
