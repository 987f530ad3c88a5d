"""Reading a file of decisions. Every mistake in it is reported before any grading starts."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from grader.errors import UnusableError
from grader.marks.actions import ACTIONS, POLICY_ACTIONS, check_policy, override, saved_comment
from grader.marks.late import POLICY_READERS
from grader.marks.records import FORMAT, LatePolicy, Overrides, TypedRow
from grader.sheets import Cells, Row, Sheet, as_text, loose_id, read_number, read_sheet

_HEADER_ADVICE = f"It should read: {','.join(TypedRow._fields)}"


def is_marker_name(name: str) -> bool:
    """Whether every system can name a file so."""
    pattern = r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w([\w .-]{0,58}\w)?"
    return re.fullmatch(pattern, name, re.IGNORECASE) is not None


def combined(
    instructors: Overrides,
    markers: dict[str, Overrides],
    stray: tuple[Path, ...],
    seen: dict[str, str],
) -> Overrides:
    files = [instructors, *markers.values()]
    saw: dict[str, tuple[str, ...]] = {}
    for key, versions in (item for each in files for item in each.saw.items()):
        saw[key] = saw.get(key, ()) + versions
    return instructors._replace(
        rows=tuple(row for each in files for row in each.rows),
        saved_comments=tuple(saved for each in files for saved in each.saved_comments),
        saw=saw,
        seen=seen,
        shown={whose: work for each in files for whose, work in each.shown.items()},
        marker_files={name: each.path for name, each in markers.items()},
        stray_files=stray,
    )


def read_overrides(path: Path, marker: str | None = None) -> Overrides:
    """A missing file holds no overrides."""
    if is_blank(path):
        return Overrides(path)
    return overrides_from(entries_of(read_table(path), path).items(), path, marker)


def is_blank(path: Path) -> bool:
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


def overrides_from(
    entries: Iterable[tuple[int, TypedRow]], path: Path, marker: str | None
) -> Overrides:
    rows, saved_comments, shown = [], [], {}
    saw: dict[str, tuple[str, ...]] = {}
    policy: dict[str, tuple[int, TypedRow]] = {}
    first: dict[tuple[object, ...], tuple[int, str]] = {}
    for line, entry in entries:
        action = entry.action
        if action.startswith("#") or action == "format":
            continue
        subject: tuple[object, ...] | None
        try:
            if marker is not None and action in (*POLICY_ACTIONS, "overrule"):
                raise ValueError(f'"{action}" belongs in the instructor\'s overrides file.')
            if action in POLICY_ACTIONS:
                check_policy(entry)
                policy[action] = line, entry
                subject = (action,)
            elif action == "saw":
                key, _, version = entry.value.rpartition(":")
                if key:
                    saw[key] = (*saw.get(key, ()), version)
                else:
                    shown[marker, loose_id(entry.student.removeprefix("'"))] = version
                subject = None
            elif action == "save":
                saved_comments.append(saved_comment(line, entry, marker))
                subject = (action, loose_id(entry.problem))
            else:
                rows.append(row := override(line, entry, marker))
                subject = row.subject and (row.student, str(row.subject).casefold())
            first_line, first_action = first.setdefault(subject or (line,), (line, action))
            is_harmless = action == first_action and action in ("accept", "decline")
            if first_line != line and not is_harmless:
                raise ValueError(
                    f'this "{action}" clashes with the one on line {first_line}. Keep one of them.'
                )
        except ValueError as error:
            raise UnusableError(f"{path}:{line}: {error}") from error
    late_policy = _late_policy(policy, path)
    return Overrides(path, tuple(rows), late_policy, tuple(saved_comments), saw, shown=shown)


def read_table(path: Path) -> Sheet:
    def find_header(rows: Sequence[Cells]) -> int | None:
        # A later format may have other columns, so its mark is looked for first.
        for cells in rows:
            filled = [name for name in _names(cells) if name]
            if len(filled) == 2 and filled[0] == "format" and filled[1].isdigit():
                _check_format(filled[1], path)
        found = (n for n, cells in enumerate(rows) if {"action", "student"} <= set(_names(cells)))
        return next(found, None)

    sheet = read_sheet(path, find_header, _HEADER_ADVICE)
    for row in sheet.above:
        if len(row.cells) > 1 and set(_names(row.cells[:1])) & set(ACTIONS):
            raise UnusableError(f"{path}:{row.line}: this row is above the header. Move it below.")
    for column in TypedRow._fields:
        if _names(sheet.header).count(column) != 1:
            raise UnusableError(
                f'{path}: the header needs exactly one "{column}" column. {_HEADER_ADVICE}'
            )
    return sheet


def column_positions(header: Cells) -> list[int]:
    """Where each field of an Entry stands."""
    return list(map(_names(header).index, TypedRow._fields))


def entries_of(sheet: Sheet, path: Path) -> dict[int, TypedRow]:
    """By line. A row that is switched off is among them, with an action that starts with #."""
    names, positions = _names(sheet.header), tuple(column_positions(sheet.header))
    entries = {}
    for row in sheet.rows:
        entry = _entry(row.cells, positions)
        if entry.action.startswith("#"):
            entries[row.line] = entry
        elif not (
            row.cells[0].startswith("# ")
            or (entry.action == "action" and _names(row.cells) == names)
        ):
            _check_width(row, len(names), path)
            entries[row.line] = entry
            if entry.action == "format":
                _check_format(entry.value or str(FORMAT), path)
    return entries


# The review page reads a file again after each decision, and nearly every row is as it was.
@lru_cache(maxsize=50_000)
def _entry(cells: Cells, positions: tuple[int, ...]) -> TypedRow:
    action, *rest = (_typed(cells[position]) for position in positions)
    return TypedRow(action if action.startswith("#") else loose_id(action), *rest)


def _typed(cell: str) -> str:
    """Less the apostrophe that keeps a spreadsheet from running it as a formula."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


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


def _late_policy(entries: dict[str, tuple[int, TypedRow]], path: Path) -> LatePolicy | None:
    parts = {}
    for action, (line, entry) in entries.items():
        try:
            parts[action] = POLICY_READERS[action](entry.value)
        except ValueError as error:
            raise UnusableError(f"{path}:{line}: {error}") from error
    return LatePolicy(**parts) if parts else None
