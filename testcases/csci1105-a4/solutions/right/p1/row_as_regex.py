import re


def willWordFitH(puzzle, word, row, col):
    """An empty cell is a dot, so the row is already a pattern."""
    text = "".join(puzzle[row])
    end = col + len(word)
    if re.fullmatch(text[col:end], word) is None:
        return False
    puzzle[row] = list(text[:col] + word + text[end:])
    return True
