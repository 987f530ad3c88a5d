"""Where an answer first departs from the expected one, and the part of each worth showing."""

import re
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

_DICT_ENTRY = re.compile(r"('\w{1,40}'): ([^,{}]{1,80})(?=[,}])")
_MARKED_CELL = re.compile(r"«[^»]{0,80}»")  # of a table
_WORD_REACH = 20
_VALUE_REACH = 60  # a lone bracket or quote says little, so what it opens is marked too

Span = tuple[int, int]


class Mismatch(NamedTuple):
    row: int
    expected: Span
    actual: Span


class MarkedLine(NamedTuple):
    """One line, split round the part that differs. `marked` is None on every other line."""

    before: str
    marked: str | None = None
    after: str = ""


class Excerpt(NamedTuple):
    rows: list[MarkedLine]
    lines_above: int
    lines_below: int


def compared(
    expected: str, actual: str, *, mark: bool, height: int, width: int
) -> tuple[Excerpt, Excerpt]:
    """Both texts, cut to size so that the first difference stays in view."""
    left, right = (text.removesuffix("\n").split("\n") for text in (expected, actual))
    found = first_mismatch(left, right) if mark else None
    if found is None:
        return _excerpt(left, 0, None, height, width), _excerpt(right, 0, None, height, width)
    return (
        _excerpt(left, found.row, found.expected, height, width),
        _excerpt(right, found.row, found.actual, height, width),
    )


class DiffRow(NamedTuple):
    sign: str  # "-" for a line that is expected, "+" for one that is not, " " or "..." between
    line: MarkedLine


def diff(expected: str, actual: str, *, height: int, width: int) -> list[DiffRow]:
    """The lines that differ, with two on each side. Within a pair, the place is marked."""
    left, right = (
        [line.rstrip() for line in text.split("\n")] if text else [] for text in (expected, actual)
    )
    rows: list[DiffRow] = []
    end = 0
    for group in SequenceMatcher(None, left, right, autojunk=False).get_grouped_opcodes(2):
        rows += [_gap(group[0][1] - end)] if group[0][1] > end else []
        for what, start, end, their_start, their_end in group:
            ours, theirs = left[start:end], right[their_start:their_end]
            if what == "equal":
                rows += [DiffRow(" ", _row(line, None, width)) for line in ours]
                continue
            spans = list(map(_differing_part, ours, theirs))
            for side, (sign, lines) in enumerate((("-", ours), ("+", theirs))):
                marks = (pair[side] for pair in spans)
                rows += [DiffRow(sign, _row(line, next(marks, None), width)) for line in lines]
    if len(rows) > height:
        return [*rows[:height], DiffRow("...", MarkedLine("and more"))]
    return rows + ([_gap(len(left) - end)] if rows and end < len(left) else [])


def _gap(count: int) -> DiffRow:
    return DiffRow("...", MarkedLine(f"{count:,} line{'s' * (count != 1)} alike"))


def _differing_part(left: str, right: str) -> tuple[Span, Span]:
    """One character if no more differs at that place, as in a slip. Else a word."""
    at = next((n for n, (a, b) in enumerate(zip_longest(left, right)) if a != b), None)
    if at is None:
        return (0, 0), (0, 0)
    if left[at : at + 1].lower() == right[at : at + 1].lower():
        return (at, at + 1), (at, at + 1)
    if left[at + 1 :] == right[at:] and not left[at].isalnum():
        return (at, at + 1), (at, at)
    if left[at:] == right[at + 1 :] and not right[at].isalnum():
        return (at, at), (at, at + 1)
    return _differing_words(left, right)


def first_mismatch(expected: list[str], actual: list[str]) -> Mismatch | None:
    """Blanks at line ends and the order of a dict's keys count only if nothing else differs."""
    harmless = None
    for row, (left, right) in enumerate(zip_longest(expected, actual)):
        if left == right:
            continue
        left, right = left or "", right or ""
        if spans := _real_difference(left.rstrip(" \t\r"), right.rstrip(" \t\r")):
            return Mismatch(row, *spans)
        harmless = harmless or Mismatch(row, *_differing_words(left, right))
    return harmless


def _real_difference(left: str, right: str) -> tuple[Span, Span] | None:
    if _DICT_ENTRY.sub("", left) == _DICT_ENTRY.sub("", right):
        ours, theirs = (
            {entry[1]: entry for entry in _DICT_ENTRY.finditer(line)} for line in (left, right)
        )
        one_dict = left.count("{") == 1
        if one_dict and ours.keys() == theirs.keys():
            for key, entry in ours.items():
                if entry[2] != theirs[key][2]:
                    return entry.span(2), theirs[key].span(2)
            return None
    return None if left == right else _differing_words(left, right)


def _differing_words(left: str, right: str) -> tuple[Span, Span]:
    """Whole words read better than single letters: True and False, 12 and 13."""
    unequal = (at for at, pair in enumerate(zip_longest(left, right)) if pair[0] != pair[1])
    split = start = next(unequal, len(left))
    ours, theirs = _MARKED_CELL.search(left), _MARKED_CELL.search(right)
    if ours and theirs and ours.start() <= split < ours.end():
        return ours.span(), theirs.span()
    if left[split : split + 1].isalnum() or right[split : split + 1].isalnum():
        while start > max(0, split - _WORD_REACH) and left[start - 1].isalnum():
            start -= 1

    def end(line: str) -> int:
        if line[start : start + 1] in ("{", "[", "(", "'", '"'):
            return min(len(line), start + _VALUE_REACH)
        stop = split
        while stop < split + _WORD_REACH and line[stop : stop + 1].isalnum():
            stop += 1
        return min(len(line), max(stop, start + 1))

    return (start, end(left)), (start, end(right))


def _excerpt(lines: list[str], row: int, span: Span | None, height: int, width: int) -> Excerpt:
    if span is not None and row == len(lines):
        lines = [*lines, ""]
    top = 0 if row < height else row - height // 2
    rows = [
        _row(line, span if number == row else None, width)
        for number, line in enumerate(lines[top : top + height], top)
    ]
    return Excerpt(rows, min(top, len(lines)), max(0, len(lines) - top - height))


def _row(line: str, span: Span | None, width: int) -> MarkedLine:
    if span is None:
        return MarkedLine(line if len(line) <= width else line[:width] + "...")
    start, end = span
    left = 0 if end <= width else max(0, start - width // 2)
    right = max(end, left + width)
    return MarkedLine(
        ("..." if left else "") + line[left:start],
        line[start:end],
        line[end:right] + ("..." if right < len(line) else ""),
    )
