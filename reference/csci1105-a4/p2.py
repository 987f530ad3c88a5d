DIR_R = 2
DIR_L = 6


def findHorizontally(puzzle: list[list[str]], word: str) -> dict[str, int] | None:
    """Find where the word starts, in the first row that holds it either way round."""
    for row, letters in enumerate(puzzle):
        line = "".join(letters)
        if word in line:
            return {"row": row, "column": line.index(word), "direction": DIR_R}
        if word[::-1] in line:
            column = line.index(word[::-1]) + len(word) - 1
            return {"row": row, "column": column, "direction": DIR_L}
    return None
