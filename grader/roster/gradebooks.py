"""What each LMS's gradebook export looks like."""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from grader.errors import UnusableError
from grader.roster.records import Column, Gradebook, Lms, Table
from grader.sheets import Cells, Row, Sheet, Style, number_text, read_number

_END_OF_LINE = "End-of-Line Indicator"
_CANVAS_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade)", re.IGNORECASE)
_BRIGHTSPACE_ITEM = re.compile(r"(.*?)\s+Points Grade\s*(<.*>)?", re.IGNORECASE)
_BLACKBOARD_ITEM = re.compile(r"(.*?)\s*(?:\[([^\[\]]*)\])?\s*\|\s*\d+")
_PARTICIPANT = re.compile(r"[^\d,;\t|]+\d+")


def _key(header: str) -> str:
    return re.sub(r"[\s_-]", "", header).casefold()


def _position(header: Sequence[str], *names: str) -> int | None:
    keys = [_key(cell) for cell in header]
    return next((keys.index(_key(name)) for name in names if _key(name) in keys), None)


def _id_positions(header: Cells, names: Mapping[str, str]) -> dict[str, int]:
    found = {kind: _position(header, name) for kind, name in names.items()}
    return {kind: position for kind, position in found.items() if position is not None}


def _name_positions(header: Cells) -> tuple[int, ...]:
    whole = _position(header, "Student", "Full name", "Name")
    parts = (_position(header, "Last name", "Surname"), _position(header, "First name"))
    return (whole,) if whole is not None else tuple(part for part in parts if part is not None)


def _first_row(test: Callable[[Cells], bool]) -> Callable[[Sequence[Cells]], int | None]:
    return lambda rows: next((index for index, cells in enumerate(rows) if test(cells)), None)


def _has(header: Sequence[str], *any_of: str) -> bool:
    return _position(header, *any_of) is not None


def _append_column(table: Table, title: str, maximum: Fraction) -> int:
    for row in table:
        row.append("")
    table[0][-1] = title
    return len(table[0]) - 1


def _is_canvas_header(cells: Cells) -> bool:
    return _has(cells, "Student", "LastName") and _has(cells, "ID")


def _is_points_row(cells: Sequence[str]) -> bool:
    return _has(cells, "Points Possible")


def _describe_canvas(sheet: Sheet) -> Gradebook:
    header = sheet.header
    ids = _id_positions(
        header, {"canvas_id": "ID", "sid": "SIS User ID", "username": "SIS Login ID"}
    )
    names = _name_positions(header)
    # A student could be called Points Possible, but would have an id.
    anonymous = {n: row for n, row in enumerate(sheet.rows) if not _any_cell(row, ids.values())}
    points = next((row.cells for row in anonymous.values() if _is_points_row(row.cells)), None)
    places = (_position(header, name) for name in ("Section", "Integration ID", "Root Account"))
    needed = frozenset((*ids.values(), *names, *(each for each in places if each is not None)))
    columns = []
    for position, cell in enumerate(header):
        maximum = points[position].strip() if points else ""
        if not (
            position in needed or _CANVAS_TOTALS.search(cell) or "read only" in maximum.lower()
        ):
            columns.append(Column(position, re.sub(r"\s*\(\d+\)\s*$", "", cell), maximum or None))
    other_rows = frozenset(n for n, row in anonymous.items() if row.cells is points)
    return Gradebook(ids, names, tuple(columns), needed, other_rows)


def _any_cell(row: Row, positions: Iterable[int]) -> bool:
    return any(row.cells[position].strip() for position in positions)


def _add_canvas_column(table: Table, title: str, maximum: Fraction) -> int:
    if _CANVAS_TOTALS.search(title):
        raise UnusableError(
            f'Canvas would take a column "{title}" for one of its totals, and drop it. Make an '
            "assignment there under another name, and give --roster and --column."
        )
    position = _append_column(table, title, maximum)
    if points := next((row for row in table[1:3] if _is_points_row(row)), None):
        points[position] = number_text(maximum)
    return position


def _is_moodles(header: Cells) -> bool:
    is_worksheet = _has(header, "Identifier") and len(header) > 1
    return is_worksheet or (
        _has(header, "First name") and _has(header, "Email address", "ID number")
    )


def _find_moodle_header(rows: Sequence[Cells]) -> int | None:
    for index, cells in enumerate(rows):
        if _is_moodles(cells):
            return index
    # Every header may be translated, but the rows under them still start with a participant.
    for index, (above, cells) in enumerate(itertools.pairwise(rows)):
        if sum(map(bool, above)) >= 4 and _PARTICIPANT.fullmatch(cells[0].strip()):
            return index
    return None


def _describe_moodle(sheet: Sheet) -> Gradebook:
    header = sheet.header
    ids = _id_positions(
        header,
        {
            "moodle_participant": "Identifier",
            "sid": "ID number",
            "username": "Username",
            "email": "Email address",
        },
    )
    names = _name_positions(header)
    if ids and "moodle_participant" not in ids and _has(header, "First name"):
        # The course's gradebook, which unlike a worksheet states no maximum.
        others = ("Institution", "Department", "Last downloaded from this course")
        columns = tuple(
            Column(position, re.sub(r"^Assignment:\s*|\s*\(Real\)$", "", cell.strip()), None)
            for position, cell in enumerate(header)
            if position not in (*ids.values(), *names)
            and not _has([cell], *others)
            and not cell.strip().endswith(("(Percentage)", "(Letter)", "(Feedback)"))
        )
        return Gradebook(ids, names, columns, frozenset((*ids.values(), *names)))

    cells = [[row.cells[n].strip() for row in sheet.rows] for n in range(len(header))]
    if "moodle_participant" not in ids:
        ids["moodle_participant"] = 0
        for position, values in enumerate(cells):
            if values and all("@" in value for value in values):
                ids.setdefault("email", position)
        # With blind marking the second column is a status, which repeats.
        if not names and len(set(cells[1])) > len(cells[1]) / 2:
            names = (1,)
    return Gradebook(
        ids,
        names,
        _worksheet_columns(header, cells),
        frozenset(range(len(header))),
        group_position=_position(header, "Group"),
        is_worksheet=True,
    )


def _worksheet_columns(header: Cells, cells: Sequence[Sequence[str]]) -> tuple[Column, ...]:
    def is_maximum(position: int) -> bool:
        values = set(cells[position]) if position < len(cells) else set()
        return len(values) == 1 and re.fullmatch(r"\d[\d.,]*", values.pop()) is not None

    if _has(header, "Scale"):
        return ()
    if (grade := _position(header, "Grade")) is not None:
        maximum = _position(header, "Maximum grade")
        stated = None if maximum is None else next(filter(None, cells[maximum]), None)
        return (Column(grade, header[grade], stated),)
    # In any language the marks come just before the maximum, which is the same in every row.
    return tuple(
        Column(position, header[position], cells[position + 1][0])
        for position in range(1, len(header))
        if is_maximum(position + 1)
        and not is_maximum(position + 2)
        and all(not cell or read_number(cell) is not None for cell in cells[position])
    )


def _is_brightspace_header(cells: Cells) -> bool:
    is_blackboards = any(_BLACKBOARD_ITEM.fullmatch(cell.strip()) for cell in cells)
    return _has(cells, "OrgDefinedId", "Username") and not (is_blackboards or _is_moodles(cells))


def _describe_brightspace(sheet: Sheet) -> Gradebook:
    header = sheet.header
    ids = _id_positions(header, {"sid": "OrgDefinedId", "username": "Username", "email": "Email"})
    columns = []
    for position, cell in enumerate(header):
        if item := _BRIGHTSPACE_ITEM.fullmatch(cell.strip()):
            maximum = re.search(r"Max\s*Points:\s*(\d[\d.,]*)", item[2] or "", re.IGNORECASE)
            columns.append(Column(position, item[1], maximum[1] if maximum else None))
    needed = frozenset(position for kind, position in ids.items() if kind != "email")
    return Gradebook(ids, _name_positions(header), tuple(columns), needed)


def _add_brightspace_column(table: Table, title: str, maximum: Fraction) -> int:
    return _append_column(table, f"{title} Points Grade", maximum)


def _end_lines(table: Table) -> None:
    for row in table:
        row.append(_END_OF_LINE if row is table[0] else "#")


def _is_blackboard_header(cells: Cells) -> bool:
    if _has(cells, _END_OF_LINE, "OrgDefinedId") or _is_moodles(cells):
        return False
    return _has(cells, "Username") or any(map(_BLACKBOARD_ITEM.fullmatch, cells[4:]))


def _describe_blackboard(sheet: Sheet) -> Gradebook:
    header = sheet.header
    ids = _id_positions(header, {"username": "Username", "sid": "Student ID"})
    names = _name_positions(header)
    if "username" not in ids:
        # Translated headers, in the order that Blackboard writes them.
        ids, names = {"username": 2, "sid": 3}, (0, 1)
    columns = []
    for position, cell in enumerate(header):
        if item := _BLACKBOARD_ITEM.fullmatch(cell.strip()):
            maximum = re.search(r"\d[\d.,]*", item[2] or "")
            # "Up to" marks a total that Blackboard calculates.
            if "up to" not in (item[2] or "").lower():
                column = Column(position, item[1], maximum[0] if maximum else None)
                columns.append(column._replace(caution=_blackboard_caution(column, item[2] or "")))
    return Gradebook(ids, names, tuple(columns), frozenset((*ids.values(), *names)))


def _blackboard_caution(column: Column, details: str) -> str:
    """Blackboard's manual does not say how a column that is not shown as a score reads a number."""
    display = re.split(r"\d[\d.,]*", details)[-1].strip()
    is_percentage = re.match(r"(?i)p(?:er|ro|our|or)[cz]ent", display)
    if is_percentage and read_number(column.maximum or "") == 100:
        return ""
    if not is_percentage and not re.match(r"(?i)letter|complete|text", display):
        return ""
    return (
        f'Blackboard shows "{column.title}" as "{display}", and may not read these marks as '
        'points. Set the column\'s primary display to "Score" before you upload, or check a mark '
        "afterwards."
    )


GRADEBOOKS = {
    "canvas": Lms(
        "Canvas",
        "Use the file from Grades > Export, whose header starts with Student,ID.",
        _first_row(_is_canvas_header),
        _describe_canvas,
        _add_canvas_column,
        {
            "Student": "name",
            "ID": "canvas_id",
            "SIS User ID": "sid",
            "SIS Login ID": "username",
            "Section": "",
        },
        bare_rows=(("Points Possible", "", "", "", ""),),
    ),
    "moodle": Lms(
        "Moodle",
        "Use the assignment's grading worksheet, whose header starts with Identifier.",
        _find_moodle_header,
        _describe_moodle,
        None,
    ),
    "brightspace": Lms(
        "Brightspace",
        "Use the file from Grades > Export, with OrgDefinedId or Username and both name columns.",
        _first_row(_is_brightspace_header),
        _describe_brightspace,
        _add_brightspace_column,
        {"OrgDefinedId": "sid", "Username": "username"},
        takes_names=False,
        finish=_end_lines,
    ),
    "blackboard": Lms(
        "Blackboard",
        "Use the gradebook's download, which has a Username column.",
        _first_row(_is_blackboard_header),
        _describe_blackboard,
        _append_column,
        {"Username": "username"},
        Style(quote_all=True),
        new_column_caution="Blackboard makes a new column a text column, which no total counts. "
        "After the upload, edit the column to show a score, with its points possible.",
    ),
}
