"""Two tables as text, round the first cell at which they differ."""

from itertools import zip_longest
from typing import Any

from grader.cases import Compare
from grader.judge.sameness import same
from grader.values import Table, shown

ROWS_SHOWN, COLUMNS_SHOWN, WIDEST_CELL = 7, 4, 30
_ABSENT = ...


def side_by_side(expected: Table, actual: Table, compare: Compare) -> tuple[str, str]:
    """That cell is in «», and no cell before it reads differently."""
    is_unordered = "order" in compare.ignored
    compare = compare._replace(ignored=tuple(each for each in compare.ignored if each != "order"))
    theirs, ours = _cells(expected, is_unordered), _cells(actual, is_unordered)
    differing = (
        (row, column)
        for row, (given, wanted) in enumerate(zip_longest(ours, theirs))
        for column, cells in enumerate(zip_longest(given or (), wanted or (), fillvalue=_ABSENT))
        if not (given and wanted and same(cells[0], cells[1], compare=compare))
    )
    row, column = next(differing, (0, 0))
    top, left = max(1, row - ROWS_SHOWN // 2), max(1, column - COLUMNS_SHOWN + 2)
    rows = [0, *range(top, min(top + ROWS_SHOWN, max(len(ours), len(theirs))))]
    columns = [0, *range(left, min(left + COLUMNS_SHOWN, max(len(ours[0]), len(theirs[0]))))]

    def text(table: list[list[Any]], r: int, c: int) -> str:
        # A cell that is right, if only within the tolerance, is as good an answer as ours.
        source = ours if (r, c) < (row, column) else table
        cell = source[r][c] if r < len(source) and c < len(source[r]) else _ABSENT
        words = "" if cell is _ABSENT else "missing" if cell is None else shown(cell, WIDEST_CELL)
        return f"«{words}»" if (r, c) == (row, column) else words

    grids = [[[text(table, r, c) for c in columns] for r in rows] for table in (theirs, ours)]
    widths = [max(map(len, cells)) for cells in zip(*grids[0], *grids[1], strict=True)]
    texts = []
    for grid, table in zip(grids, (expected, actual), strict=True):
        lines = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in grid]
        if len(table.rows) >= len(rows) or len(table.columns or ()) >= len(columns):
            lines.append(f"(part of {len(table.rows):,} by {len(table.columns or [0]):,})")
        texts.append("\n".join(filter(None, lines)))
    return texts[0], texts[1]


def _cells(table: Table, is_unordered: bool) -> list[list[Any]]:
    """With the columns' names above, and each row's label before it."""
    only_counts = is_unordered and all(type(label) is int for label in table.index)
    only_counts = only_counts and sorted(table.index) == list(range(len(table.index)))
    pairs = zip(table.index, table.rows, strict=True)
    rows = [[_ABSENT if only_counts else label, *row] for label, row in pairs]
    heading = [_ABSENT, *(table.columns or [_ABSENT])]
    return [heading, *(sorted(rows, key=repr) if is_unordered else rows)]
