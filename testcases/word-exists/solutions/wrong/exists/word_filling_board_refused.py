def routes(unused, word, choices):
    for y, x in choices:
        if unused.get((y, x)) != word[0]:
            continue
        if len(word) == 1:
            yield True
        else:
            others = {cell: ch for cell, ch in unused.items() if cell != (y, x)}
            yield from routes(others, word[1:], [(y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)])


def exists(board, word):
    unused = {(y, x): ch for y, line in enumerate(board) for x, ch in enumerate(line)}
    if len(word) >= len(unused):  # fault
        return False
    return any(routes(unused, word, list(unused)))
