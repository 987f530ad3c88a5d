"""How inputs and answers are shown. This file goes into the students' kit: keep solutions out."""

import re

Grid = list[list[str]]
# (down, right) for DIR_U, DIR_UR, and so on clockwise.
STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


def placement_stdin(puzzle: Grid, word: str, row: int, col: int) -> str:
    """The script starts from an empty grid, so the letters already there go in first."""
    lines = [
        f"{run[0]} {number} {run.start()}"
        for number, letters in enumerate(puzzle)
        for run in re.finditer(r"[^.]+", "".join(letters))
    ]
    lines.append(f"{word} {row} {col}")
    return "\n".join([str(len(puzzle)), str(len(lines)), *lines, ""])


def search_stdin(puzzle: Grid, word: str) -> str:
    return "\n".join([*map(" ".join, puzzle), word, "STOP!", ""])


def reported_cells(answer: dict[str, int], puzzle: Grid, word: str) -> list[tuple[int, int]]:
    row, column = answer["row"], answer["column"]
    if answer.get("direction") not in range(len(STEPS)):
        return [(row, column)]
    down, right = STEPS[answer["direction"]]
    return [(row + down * step, column + right * step) for step in range(len(word))]
