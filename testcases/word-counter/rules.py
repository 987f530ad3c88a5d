"""Which inputs are graded, and how to describe one."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

Grid = list[list[str]]
Step = tuple[int, int]
FORWARD = [(0, 1), (1, 0), (1, 1), (1, -1)]
DIRECTIONS = FORWARD + [(-down, -right) for down, right in FORWARD]


class Place(NamedTuple):
    step: Step
    cells: tuple[tuple[int, int], ...]  # from the word's first letter

    @property
    def axis(self) -> Step:
        return self.step if self.step in FORWARD else (-self.step[0], -self.step[1])


def readings(matrix: Grid, word: str) -> list[Place]:
    """Every start and direction that spells the word: a palindrome's place gives two."""
    height, width, reach = len(matrix), len(matrix[0]), len(word) - 1
    starts = [(r, c) for r in range(height) for c in range(width) if matrix[r][c] == word[0]]
    return [
        Place((down, right), tuple((r + down * n, c + right * n) for n in range(len(word))))
        for r, c in starts
        for down, right in DIRECTIONS
        if 0 <= r + down * reach < height
        and 0 <= c + right * reach < width
        and all(matrix[r + down * n][c + right * n] == letter for n, letter in enumerate(word))
    ]


def places(matrix: Grid, word: str) -> list[Place]:
    return [p for p in readings(matrix, word) if word != word[::-1] or p.step in FORWARD]


def _overlap(found: list[Place]) -> bool:
    return any(a.axis == b.axis and set(a.cells) & set(b.cells) for a, b in combinations(found, 2))


def item(matrix: Grid, word: str) -> str:
    found = places(matrix, word)
    if not found:
        return "absent"
    if _overlap(found):
        return "overlaps"
    if word == word[::-1]:
        return "palindromes"
    if len(matrix) != len(matrix[0]):
        return "shapes"
    if any(all(place.step) for place in found):
        return "diagonals"
    return "straight" if all(place.step in FORWARD for place in found) else "backward"


def valid(matrix: Grid, word: str) -> bool:
    return len(word) > 1 and len(set(map(len, matrix))) == 1 and len(matrix[0]) > 0


def cells(matrix: Grid, word: str) -> list[tuple[int, int]]:
    return list(dict.fromkeys(cell for place in places(matrix, word) for cell in place.cells))


def traits(matrix: Grid, word: str) -> Iterator[str]:
    found = places(matrix, word)
    height, width = len(matrix), len(matrix[0])
    used = {cell for place in found for cell in place.cells}
    axes = {place.axis for place in found}
    described = {
        "the word is not in the grid": not found,
        "the word is in the grid": bool(found),
        "the word is there more than once": len(found) > 1,
        "the word is a palindrome": word == word[::-1],
        "two places overlap": _overlap(found),
        "the word reads backwards somewhere": any(place.step not in FORWARD for place in found),
        "the word lies along a row": (0, 1) in axes,
        "the word lies along a column": (1, 0) in axes,
        "the word lies on a diagonal that falls to the right": (1, 1) in axes,
        "the word lies on a diagonal that falls to the left": (1, -1) in axes,
        "the word touches the last row": any(row == height - 1 for row, _ in used),
        "the word touches the last column": any(column == width - 1 for _, column in used),
        "the word touches the first column": any(column == 0 for _, column in used),
        "the grid is wider than it is tall": width > height,
        "the grid is taller than it is wide": height > width,
        "the grid is not square": height != width,
    }
    return (trait for trait, holds in described.items() if holds)
