"""Laying out an example's grid, for the pages and the terminal alike."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.report.plain import one_line
from grader.results import Cell, Grid, Picture

MAX_SIDE = 16
AFTERWARDS = "The grid afterwards"
_MARGIN = 2  # how far past the edge a reported cell is still drawn


class Square(NamedTuple):
    text: str | None  # None outside the grid
    marked: bool
    order: int | None  # its place in a path of several cells, from 1


class Drawing(NamedTuple):
    caption: str
    columns: range
    rows: list[tuple[int, list[Square]]]
    remark: str


class Drawings(NamedTuple):
    shared: Drawing | None
    expected: list[Drawing]
    actual: list[Drawing]


def drawings(picture: Picture | None) -> Drawings:
    if picture is None:
        return Drawings(None, [], [])
    grid, wanted, left = picture["grid"], picture["expected_after"], picture["actual_after"]
    expected, actual = (
        [draw(grid, cells, "On the grid")] if cells else []
        for cells in (picture["expected_cells"], picture["actual_cells"])
    )
    shared = None
    if not expected and not actual:
        shared = draw(grid, [], "The grid" if wanted is None else "The grid before")
    if wanted is not None and left is not None:
        differing = _differing_cells(wanted, left)
        expected.append(draw(wanted, differing, AFTERWARDS, is_path=False))
        actual.append(draw(left, differing, AFTERWARDS, is_path=False))
    return Drawings(shared, expected, actual)


def draw(grid: Grid, cells: Sequence[Cell], caption: str, *, is_path: bool = True) -> Drawing:
    height, width = len(grid), max(map(len, grid), default=0)
    order: dict[tuple[int, int], int] = {}
    for index, (row, column) in enumerate(cells, 1):
        order.setdefault((row, column), index)
    near = [
        (row, column)
        for row, column in order
        if -_MARGIN <= row < height + _MARGIN and -_MARGIN <= column < width + _MARGIN
    ]
    rows = _extent(height, [row for row, _ in near])
    columns = _extent(width, [column for _, column in near])
    numbered = is_path and len(order) > 1

    def square(row: int, column: int) -> Square:
        text = one_line(str(grid[row][column]), 8) if _holds(grid, row, column) else None
        return Square(text, (row, column) in order, order.get((row, column)) if numbered else None)

    remarks = []
    if is_path and (outside := [cell for cell in order if not _holds(grid, *cell)]):
        down, across = (one_line(str(index), 12) for index in outside[0])
        remarks.append(f"Row {down}, column {across} is outside the grid.")
    if rows.start > 0 or columns.start > 0 or rows.stop < height or columns.stop < width:
        remarks.append(f"Part of a grid of {height} rows and {width} columns.")
    squares = [(row, [square(row, column) for column in columns]) for row in rows]
    return Drawing(caption, columns, squares, " ".join(remarks))


def _holds(grid: Grid, row: int, column: int) -> bool:
    return 0 <= row < len(grid) and 0 <= column < len(grid[row])


def _extent(size: int, marked: list[int]) -> range:
    start, stop = min([0, *marked]), max([size, *(index + 1 for index in marked)])
    if marked and stop - start > MAX_SIDE:
        start = max(start, min(marked[0] - MAX_SIDE // 2, stop - MAX_SIDE))
    return range(start, min(stop, start + MAX_SIDE))


def _differing_cells(expected: Grid, actual: Grid) -> list[Cell]:
    ours, theirs = (
        {(row, column): text for row, line in enumerate(grid) for column, text in enumerate(line)}
        for grid in (expected, actual)
    )
    return [list(cell) for cell in sorted(ours | theirs) if ours.get(cell) != theirs.get(cell)]
