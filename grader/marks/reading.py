"""Reading the overrides file. Every mistake in it is reported before any grading starts."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.errors import UnusableError
from grader.marks import values
from grader.marks.records import FORMAT, Amount, LatePolicy, Override, Overrides
from grader.sheets import Cells, Row, loose_id, read_number, read_sheet

_COLUMNS = ("action", "student", "problem", "value", "comment")
_STUDENT_ACTIONS = ("set", "adjust", "accept", "pick", "comment", "extend")
_POLICY_ACTIONS = ("due", "grace", "penalty", "cap")
_ACTIONS = _STUDENT_ACTIONS + _POLICY_ACTIONS
_EVERYONE = ("all", "everyone", "*")

_Value = TypeVar("_Value")


class _Entry(NamedTuple):
    """A row's cells, by column."""

    line: int
    action: str
    student: str
    problem: str
    value: str
    comment: str


def read_overrides(path: Path) -> Overrides:
    """A missing file holds no overrides."""
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return Overrides(path)
    rows = []
    policy: dict[str, _Entry] = {}
    first_lines: dict[tuple[str, ...], int] = {}
    for entry in _entries(path):
        try:
            if entry.action in _POLICY_ACTIONS:
                _check_policy_entry(entry)
                policy[entry.action] = entry
                subject: tuple[str, ...] = (entry.action,)
            else:
                rows.append(row := _override(entry))
                subject = (row.action, row.student or "", (row.problem or "").casefold())
            first_line = first_lines.setdefault(subject, entry.line)
            if first_line != entry.line and entry.action not in ("adjust", "comment", "accept"):
                raise ValueError(
                    f'this "{entry.action}" clashes with the one on line {first_line}. '
                    "Keep one of them."
                )
        except ValueError as error:
            raise UnusableError(f"{path}:{entry.line}: {error}") from error
    return Overrides(path, tuple(rows), _late_policy(policy, path))


def _entries(path: Path) -> list[_Entry]:
    def find_header(rows: Sequence[Cells]) -> int | None:
        # A later format may have other columns, so its mark is looked for first.
        for cells in rows:
            filled = [name for name in _names(cells) if name]
            if len(filled) == 2 and filled[0] == "format" and filled[1].isdigit():
                _check_format(filled[1], path)
        found = (n for n, cells in enumerate(rows) if {"action", "student"} <= set(_names(cells)))
        return next(found, None)

    sheet = read_sheet(path, find_header, f"It should read: {','.join(_COLUMNS)}")
    names = _names(sheet.header)
    for row in sheet.above:
        if len(row.cells) > 1 and set(_names(row.cells[:1])) & set(_ACTIONS):
            raise UnusableError(f"{path}:{row.line}: this row is above the header. Move it below.")
    for column in _COLUMNS:
        if names.count(column) != 1:
            raise UnusableError(
                f'{path}: the header needs exactly one "{column}" column. '
                f"It should read: {','.join(_COLUMNS)}"
            )
    entries = []
    for row in sheet.rows:
        action, *cells = (row.cells[names.index(column)].strip() for column in _COLUMNS)
        if action.startswith("#") or row.cells[0].startswith("# ") or _names(row.cells) == names:
            continue
        _check_width(row, len(names), path)
        entry = _Entry(row.line, loose_id(action), *cells)
        if entry.action == "format":
            _check_format(entry.value or str(FORMAT), path)
        else:
            entries.append(entry)
    return entries


def _names(cells: Cells) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _check_format(version: str, path: Path) -> None:
    if read_number(version) != FORMAT:
        raise UnusableError(
            f"{path} has format {version}, and this grader reads format {FORMAT}. Upgrade grader."
        )


def _check_width(row: Row, width: int, path: Path) -> None:
    if len(row.cells) > width:
        raise UnusableError(
            f"{path}:{row.line}: this row has more cells than the header. "
            'Put quotation marks (") around a cell that holds a comma.'
        )


def _override(entry: _Entry) -> Override:
    action = entry.action
    if action not in _STUDENT_ACTIONS:
        close = get_close_matches(action, _ACTIONS, n=1)
        advice = f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(_ACTIONS)}."
        raise ValueError((f'unknown action "{action}". ' if action else "no action. ") + advice)
    if not entry.student:
        raise ValueError(f'"{action}" needs a student\'s id, or "all", in the student column.')
    if re.fullmatch(r"\d[.,]\d+E\+\d+", entry.student):
        raise ValueError(
            f'a spreadsheet has shortened an id to "{entry.student}". '
            "Format the student column as text, and type the id again."
        )
    student = None if entry.student.lower() in _EVERYONE else entry.student
    problem = None if entry.problem.lower() in ("", "total") else entry.problem
    row = Override(entry.line, action, student, problem, None, entry.comment)

    if action == "comment":
        if not (entry.value or entry.comment):
            raise ValueError('"comment" needs some text in the comment column.')
        return row._replace(comment=f"{entry.value} {entry.comment}".strip())
    if action == "accept":
        if entry.value:
            raise ValueError('"accept" takes no value. To give another mark, use "set".')
        return row
    if not entry.value:
        raise ValueError(f'"{action}" needs something in the value column.')
    if action == "pick":
        if student is None or problem is None:
            raise ValueError('"pick" needs one student and one problem.')
        return row._replace(value=entry.value.replace("\\", "/").removeprefix("./"))
    if action == "extend":
        if problem is not None:
            raise ValueError("an extension covers the whole assignment. Leave the problem empty.")
        return row._replace(value=values.read_extension(entry.value))
    return row._replace(value=_mark(entry, row))


def _mark(entry: _Entry, row: Override) -> Amount:
    amount = values.read_amount(entry.value)
    if re.fullmatch(r"[+-]?\d+,\d+%?", f"{entry.value},{entry.comment}"):
        raise ValueError(
            f"a decimal comma seems to have split the value in two. "
            f"Write {entry.value}.{entry.comment}, or use words in the comment."
        )
    if row.action == "set" and amount.number < 0:
        raise ValueError('a mark cannot be below 0. To take points off, use "adjust".')
    if row.action == "set" and row.student is None and row.problem is None:
        raise ValueError("this would give everyone the same total. Name a student or a problem.")
    return amount


def _check_policy_entry(entry: _Entry) -> None:
    if entry.student.lower() not in ("", *_EVERYONE) or entry.problem.lower() not in ("", "total"):
        raise ValueError(
            f'"{entry.action}" is for the whole class and assignment: leave the student and the '
            'problem empty. To give one student more time, use "extend".'
        )
    if not entry.value:
        raise ValueError(f'"{entry.action}" needs something in the value column.')


def _late_policy(entries: dict[str, _Entry], path: Path) -> LatePolicy | None:
    def read(action: str, reader: Callable[[str], _Value]) -> _Value | None:
        try:
            return reader(entries[action].value) if action in entries else None
        except ValueError as error:
            raise UnusableError(f"{path}:{entries[action].line}: {error}") from error

    due = read("due", values.read_due)
    grace = read("grace", values.read_length) or timedelta()
    cap = read("cap", values.read_deduction)
    penalty = read("penalty", values.read_deduction)
    if penalty is not None:
        return LatePolicy(penalty, due, grace, cap)
    if entries:
        line = min(entry.line for entry in entries.values())
        raise UnusableError(
            f'{path}:{line}: a late policy needs a "penalty" row with the cost of each day, '
            "such as 10%. Use 0 to note lateness at no cost."
        )
    return None
