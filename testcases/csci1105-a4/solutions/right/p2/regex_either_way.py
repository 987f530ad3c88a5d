import re


def findHorizontally(puzzle, word):
    pattern = re.compile(f"(?P<ahead>{re.escape(word)})|{re.escape(word[::-1])}")
    for number, cells in enumerate(puzzle):
        if hit := pattern.search("".join(cells)):
            if hit["ahead"]:
                return dict(row=number, column=hit.start(), direction=DIR_R)
            return dict(row=number, column=hit.end() - 1, direction=DIR_L)
    return None
