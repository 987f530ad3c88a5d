import re

def findVertically(puzzle, word):
    for c, cells in enumerate(zip(*puzzle)):
        text = "".join(cells)
        m = re.search(word, text)
        if m:
            return dict(row=m.start(), column=c, direction=DIR_D)
        m = re.search(word[::-1], text)
        if m:
            return dict(row=m.end() - 1, column=c, direction=DIR_L)  # fault
    return None
