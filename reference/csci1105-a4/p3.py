DIR_U = 0
DIR_D = 4


def findVertically(puzzle: list[list[str]], word: str) -> dict[str, int] | None:
    """Find where the word starts, in the first column that holds it either way round."""
    for column in range(len(puzzle)):
        line = "".join(letters[column] for letters in puzzle)
        if word in line:
            return {"row": line.index(word), "column": column, "direction": DIR_D}
        if word[::-1] in line:
            row = line.index(word[::-1]) + len(word) - 1
            return {"row": row, "column": column, "direction": DIR_U}
    return None
