STEPS = {DIR_R: 1, DIR_L: -1}


def matches(puzzle, word):
    for y, line in enumerate(puzzle):
        cells = dict(enumerate(line))
        for direction, step in STEPS.items():
            for x in reversed(range(len(line))):
                if all(cells.get(x + k * step) == ch for k, ch in enumerate(word)):
                    yield {"column": x, "row": y, "direction": direction}


def findHorizontally(puzzle, word):
    return next(matches(puzzle, word), None)
