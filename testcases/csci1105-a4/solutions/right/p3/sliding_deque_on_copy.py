from collections import deque
from copy import deepcopy

KEYS = ("row", "column", "direction")


def findVertically(puzzle: list, word: str):
    rest = deepcopy(puzzle)
    column = 0
    while rest[0]:
        window = deque(maxlen=len(word))
        for row, line in enumerate(rest):
            window.append(line.pop(0))
            if "".join(window) == word:
                return dict(zip(KEYS, (row - len(word) + 1, column, DIR_D)))
            if "".join(reversed(window)) == word:
                return dict(zip(KEYS, (row, column, DIR_U)))
        column += 1
    return None
