"""Which inputs are graded, and how to describe one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

Grid = list[list[str]]
Cell = tuple[int, int]
STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def beside(board: Grid, cell: Cell, steps: Sequence[Cell] = STEPS) -> list[Cell]:
    around = [(cell[0] + down, cell[1] + right) for down, right in steps]
    return [(r, c) for r, c in around if 0 <= r < len(board) and 0 <= c < len(board[0])]


def holding(board: Grid, letter: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == letter]


def beginnings(board: Grid, word: str) -> Iterator[list[Cell]]:
    """Every path that spells the start of the word: all that a plain search could ever visit."""
    waiting = [[cell] for cell in reversed(holding(board, word[0]))]
    while waiting:
        path = waiting.pop()
        yield path
        if len(path) < len(word):
            onward = [(r, c) for r, c in beside(board, path[-1]) if board[r][c] == word[len(path)]]
            waiting += [[*path, cell] for cell in onward if cell not in path]


def cells(board: Grid, word: str) -> list[Cell]:
    return next((path for path in beginnings(board, word) if len(path) == len(word)), [])


def found_by_reusing(board: Grid, word: str) -> bool:
    ends = set(holding(board, word[0]))
    for letter in word[1:]:
        ends = {(r, c) for end in ends for r, c in beside(board, end) if board[r][c] == letter}
    return bool(ends)


def _has_dead_end(board: Grid, word: str) -> bool:
    paths = list(beginnings(board, word))
    whole = [path for path in paths if len(path) == len(word)]
    useful = {tuple(path[:n]) for path in whole for n in range(1, len(word) + 1)}
    return any(len(path) > 1 and tuple(path) not in useful for path in paths)


def item(board: Grid, word: str) -> str:
    if not cells(board, word):
        return "no-reuse" if found_by_reusing(board, word) else "absent"
    if 1 in (len(board), len(board[0])):
        return "thin"
    if len(word) == len(board) * len(board[0]):
        return "tight"
    return "dead-ends" if _has_dead_end(board, word) else "paths"


def valid(board: Grid, word: str) -> bool:
    return bool(word) and len(set(map(len, board))) == 1 and len(board[0]) > 0


def traits(board: Grid, word: str) -> Iterator[str]:
    path = cells(board, word)
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)}
    described = {
        "the word is not on the board": not path,
        "the word is on the board": bool(path),
        "the word could be spelt only by using a cell twice": not path
        and found_by_reusing(board, word),
        "a search can run into a dead end first": bool(path) and _has_dead_end(board, word),
        "the word's first letter is in more than one cell": len(holding(board, word[0])) > 1,
        "the path turns a corner": len(steps) > 1,
        "the path fills the board": len(path) == len(board) * len(board[0]),
        "the word has one letter": len(word) == 1,
        "the word repeats a letter": len(set(word)) < len(word),
        "the board is a single row or column": 1 in (len(board), len(board[0])),
        "the board is not square": len(board) != len(board[0]),
    }
    return (trait for trait, holds in described.items() if holds)
