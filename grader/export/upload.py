"""Making the file that a gradebook imports."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.export.accounting import listed, unaccounted
from grader.export.columns import EXCUSED, Destination, Filling, destination_of
from grader.results import StudentResult, rounded
from grader.roster.matching import Match, RosterEntry, match, people_on
from grader.roster.records import Column, Gradebook, Lms, RosterFile, Table
from grader.sheets import Row, Sheet, as_text, number_text, read_number, sheet_bytes

_AWAITING_A_MARK = ("", "-", "needs grading", "needs marking", "in progress")


class Exported(NamedTuple):
    content: bytes
    summary: str
    warnings: list[str]


def fill_roster(fillings: Sequence[Filling], roster: RosterFile, is_current: bool) -> Exported:
    """Fills a column for each assignment.

    Unless the roster `is_current`, its other cells could undo later changes in the LMS. So only
    the filled columns go up, and only the rows that have been given a mark.
    """
    _, lms, sheet, gradebook = roster
    if gradebook.is_worksheet and fillings[1:]:
        raise UnusableError(
            f"{roster.path} is one assignment's worksheet. For a whole course, give --roster the "
            "file from Grades > Export. Or export each assignment with its own worksheet."
        )
    table = [list(sheet.header), *(list(row.cells) for row in sheet.rows)]
    warnings, summaries = _check_sheet(sheet, roster.path), []
    filled: dict[int, set[int]] = {}  # by column, the rows
    for filling in fillings:
        told: list[str] = []
        destination = destination_of(filling, roster, is_current, table, told)
        header = table[0][destination.position]
        if destination.position in filled:
            raise UnusableError(
                f'Two assignments would fill "{header}". Give each its "column" in course.yaml.'
            )
        filled[destination.position], marks = _fill(table, destination, filling, roster, told)
        students = len(filling.results["students"])
        summaries.append(f'{marks} of {students} marks in "{header}" ({destination.scale})')
        warnings += (f"{filling.title}: {each}" if fillings[1:] else each for each in told)

    rows, columns = set(range(len(sheet.rows))), set(range(len(table[0])))
    if not is_current:
        rows, columns = set().union(*filled.values()), {*gradebook.needed, *filled}
        if fillings[0].name_in_course and roster.path.is_file():
            warnings.append(
                f"{roster.path} was saved on {date.fromtimestamp(roster.path.stat().st_mtime)}. "
                "This undoes any later change to these columns, so download it again first."
            )
    elif not lms.takes_names:
        columns = {*gradebook.needed, *filled, *(each.position for each in gradebook.columns)}
    kept = (table[index + 1] for index in sorted(rows | gradebook.other_rows))
    table = [[row[position] for position in sorted(columns)] for row in (table[0], *kept)]
    lms.finish(table)
    return Exported(sheet_bytes(table, sheet.style), "; ".join(summaries), warnings)


def roster_from_ids(fillings: Sequence[Filling], lms: Lms) -> RosterFile:
    """What stands in for a roster: the ids in the download, and no column."""
    keys = list(lms.bare_columns.values())
    advice = f"so --roster is needed. {lms.roster_advice}"
    if not keys or any(each.column for each in fillings):
        raise UnusableError(
            f"The marks have to be scaled to the maximum of the column in {lms.name}, {advice}"
        )
    rows = {}
    for student in (each for filling in fillings for each in filling.results["students"]):
        if any(ids := tuple(student["identity"].get(key, "") for key in keys)):
            cells = (student["name"] if k == "name" else v for k, v in zip(keys, ids, strict=True))
            rows[ids] = tuple(map(as_text, cells))
    if not rows:
        raise UnusableError(f"The submissions carry no id that {lms.name} imports, {advice}")
    body = tuple(Row(0, cells) for cells in (*lms.bare_rows, *rows.values()))
    sheet = Sheet(lms.bare_style, (), tuple(lms.bare_columns), body)
    return RosterFile(Path(), lms, sheet, lms.describe(sheet))


def _check_sheet(sheet: Sheet, roster: Path) -> list[str]:
    warnings = []
    if sheet.above:
        warnings.append(f"The rows above the header of {roster} were left out: no LMS reads them.")
    shortened = (
        f'{roster}:{row.line}: a spreadsheet seems to have shortened an id to "{cell}". '
        "Export the roster again, and do not save it from a spreadsheet."
        for row in sheet.rows
        for cell in row.cells
        if re.fullmatch(r"\d[.,]\d+E\+[1-9]\d", cell)
    )
    return [*warnings, *islice(shortened, 1)]


def _decimal_mark(sheet: Sheet, gradebook: Gradebook, chosen: Column | None) -> str:
    """That of the marks and maxima, the chosen column's first. A comment such as 1,2 is no sign."""
    graded = [each for each in gradebook.columns if (each.maximum or "").strip("0.,")]
    for column in filter(None, (chosen, *(graded or gradebook.columns))):
        for cell in (*(row.cells[column.position] for row in sheet.rows), column.maximum or ""):
            if number := re.fullmatch(r"\d[\d.,]*([.,])\d\d?", cell.strip()):
                return number[1]
    return "."


def _scaled(student: StudentResult, maximum: Fraction) -> float:
    """Scaled from the mark on the student's page, so that the two agree."""
    score, out_of = Fraction(str(student["score"])), Fraction(str(student["max_score"]))
    return rounded(score * maximum / out_of if out_of else score, maximum)


def _fill(
    table: Table,
    destination: Destination,
    filling: Filling,
    roster: RosterFile,
    warnings: list[str],
) -> tuple[set[int], int]:
    """Writes the marks into the table. Returns their rows, and how many students' were written."""
    results, (position, maximum, _, column) = filling.results, destination
    people = people_on(roster, results["students"] if results["layout"] == "moodle" else ())
    matches = match(results["students"], people, results["layout"])
    decimal_mark = _decimal_mark(roster.sheet, roster.gradebook, column)
    rows, filled = set(), set()
    replaced, excused, over = [], [], []
    for student, person in ((each.student, p) for each in matches for p in each.people):
        if student["score"] is None:
            continue
        text = number_text(_scaled(student, maximum))
        for index in person.rows:
            before = table[index + 1][position].strip()
            if before.lower() in EXCUSED:
                excused.append(person.label)
                continue
            if before.lower() not in _AWAITING_A_MARK and read_number(before) != Fraction(text):
                replaced.append(f"{person.label}: {before} became {text}")
            if Fraction(text) > maximum:
                over.append(f"{person.label}: {text}")
            table[index + 1][position] = text.replace(".", decimal_mark)
            rows.add(index)
            filled.add(student["id"])
    zeros = []
    for person in _absent(matches, people) if filling.name_in_course else ():
        if all(table[index + 1][position].strip() in ("", "-") for index in person.rows):
            zeros.append(person)
            for index in person.rows:
                table[index + 1][position] = "0"
                rows.add(index)
    warnings += listed("Existing marks replaced", replaced)
    warnings += listed("Excused in the gradebook, and left so", excused)
    warnings += listed("Above the maximum, which an LMS may refuse or cut down", over)
    warnings += listed("Handed in nothing, and given 0", [person.label for person in zeros])
    warnings += unaccounted(matches, [person for person in people if person not in zeros])
    return rows, len(filled)


def _absent(matches: Sequence[Match], people: Sequence[RosterEntry]) -> Iterator[RosterEntry]:
    """Those who surely handed in nothing. If no one was matched, nothing is sure."""
    accounted = {person.rows for each in matches for person in (*each.people, *each.suspects)}
    if any(each.people for each in matches):
        yield from (each for each in people if each.rows not in accounted and each.is_a_student)
