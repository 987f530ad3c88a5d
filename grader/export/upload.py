"""Making the file that a gradebook imports."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import count, islice
from pathlib import Path

from grader.errors import UnusableError
from grader.export.accounting import listed, pending_text, student_label, unaccounted
from grader.results import Results, StudentResult, rounded
from grader.roster.matching import Match, match, people_on, with_group_column
from grader.roster.records import Column, Exported, Gradebook, Lms, Table
from grader.sheets import (
    Sheet,
    as_text,
    loose_id,
    number_text,
    read_number,
    read_sheet,
    sheet_bytes,
)

_EXCUSED = ("ex", "excused", "exempt")
_AWAITING_A_MARK = ("", "-", "needs grading", "needs marking", "in progress")


def fill_roster(results: Results, lms: Lms, roster: Path, column_name: str | None) -> Exported:
    """Fill one column of the instructor's own export, and leave every other cell as it is."""
    sheet = read_sheet(roster, lms.find_header, f"Is it from {lms.name}? {lms.roster_advice}")
    warnings = _check_sheet(sheet, roster)
    gradebook = lms.describe(sheet)
    table = [list(sheet.header), *(list(row.cells) for row in sheet.rows)]
    own_maximum = _own_maximum(results)
    if column_name is None and not gradebook.is_worksheet:
        title = _new_title(results, sheet, gradebook, warnings)
        position, maximum = lms.add_column(table, title, own_maximum), own_maximum
        scale = f"a new column, out of {number_text(maximum)}"
        column = None
    else:
        column = _chosen_column(sheet, gradebook, column_name, roster)
        position, stated = column.position, _stated_maximum(column, roster)
        maximum = stated or own_maximum
        scale = f"out of {number_text(maximum)}"
        warnings += filter(None, [column.caution])
        if not stated:
            warnings.append(_unscaled_warning(column.title, own_maximum))
        elif stated != own_maximum:
            scale = f"scaled from {number_text(own_maximum)} to {number_text(maximum)}"

    if results["layout"] == "moodle":
        gradebook = with_group_column(sheet, gradebook, results["students"])
    people = people_on(sheet, gradebook)
    matches = match(results["students"], people, results["layout"])
    decimal_mark = _decimal_mark(sheet, gradebook, column)
    filled = _fill(table, position, maximum, matches, decimal_mark, warnings)
    warnings += unaccounted(matches, people)
    summary = f'{filled} of {len(matches)} marks in "{table[0][position]}" ({scale})'
    return Exported(sheet_bytes(table, sheet.style), summary, warnings)


def without_roster(results: Results, lms: Lms, column_name: str | None) -> Exported:
    """Make an upload from the ids in the download. It has no row for a pending mark."""
    keys = [key for key in lms.bare_columns.values() if key not in ("", "name")]
    students = results["students"]
    known = [each for each in students if any(each["identity"].get(key) for key in keys)]
    if not known:
        raise UnusableError(
            f"The submissions carry no id that {lms.name} imports, so --roster is needed. "
            + lms.roster_advice
        )
    marked = [student for student in known if student["score"] is not None]
    table = [list(lms.bare_columns)]
    maximum = _own_maximum(results)
    is_worksheet = "moodle_participant" in keys
    warnings = []
    if column_name or is_worksheet:
        warnings.append(_unscaled_warning(column_name or "Grade", maximum) + " Give --roster.")
    elif "canvas_id" in keys:
        # Only for a new column: this row would change an existing assignment's maximum.
        table.append(["Points Possible", *[""] * (len(table[0]) - 1)])
    if is_worksheet:
        warnings.append(
            "If students handed in as groups, do not upload this: the download's numbers are then "
            "the groups', and Moodle would give each mark to the participant with that number. "
            "Give --roster, and the marks go to each group's members."
        )
    first_student = len(table)
    table += ([_bare_cell(each, key) for key in lms.bare_columns.values()] for each in marked)
    title = column_name or ("Grade" if is_worksheet else _title(results))
    position = lms.add_column(table, as_text(title), maximum)
    for row, student in zip(table[first_student:], marked, strict=True):
        row[position] = number_text(_scaled(student, maximum))

    known_ids = {student["id"] for student in known}
    unknown = [student_label(each) for each in students if each["id"] not in known_ids]
    pending = [pending_text(each) for each in students if each["score"] is None]
    warnings += listed(f"Left out, with no id that {lms.name} imports (give --roster)", unknown)
    warnings += listed("Left out, because the mark is pending", pending)
    summary = (
        f'{len(marked)} of {len(students)} marks in "{table[0][position]}" '
        f"(out of {number_text(maximum)})"
    )
    return Exported(sheet_bytes(table, lms.bare_style), summary, warnings)


def _bare_cell(student: StudentResult, key: str) -> str:
    text = as_text(student["name"] if key == "name" else student["identity"].get(key, ""))
    return f"Participant {text}" if key == "moodle_participant" else text


def _check_sheet(sheet: Sheet, roster: Path) -> list[str]:
    for row in sheet.rows:
        if len(row.cells) > len(sheet.header):
            raise UnusableError(
                f"{roster}:{row.line}: this row has more cells than the header, so its columns "
                "cannot be trusted. Export the roster again."
            )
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


def _title(results: Results) -> str:
    return " ".join(results["title"].split()) or results["assignment"]


def _new_title(results: Results, sheet: Sheet, gradebook: Gradebook, warnings: list[str]) -> str:
    """An LMS matches columns by title, so a clash would overwrite or blank the existing marks."""
    taken = {loose_id(title) for title in (*sheet.header, *(c.title for c in gradebook.columns))}
    title = _title(results)
    if loose_id(as_text(title)) not in taken:
        return as_text(title)
    warnings.append(f'The roster already has "{title}". To fill that column, give --column.')
    titles = (f"{title} - {number}" for number in count(2))
    return as_text(next(each for each in titles if loose_id(each) not in taken))


def _chosen_column(sheet: Sheet, gradebook: Gradebook, name: str | None, roster: Path) -> Column:
    columns = gradebook.columns
    if gradebook.is_worksheet and not columns:
        raise UnusableError(
            f"{roster} has no column for a mark in points. In Moodle, set the assignment's grade "
            "type to Point, and download the worksheet again."
        )
    if name is None:
        found = list(columns)
    else:
        found = [c for c in columns if sheet.header[c.position] == name]
        found = found or [
            c
            for c in columns
            if loose_id(name) in map(loose_id, (c.title, sheet.header[c.position]))
        ]
    # A worksheet is for one assignment, and "Grade" is what the manual calls its column.
    if not found and gradebook.is_worksheet and loose_id(name or "") == "grade":
        found = list(columns)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f'"{sheet.header[column.position]}"' for column in found or columns)
    if found:
        raise UnusableError(
            f"{roster}: more than one column fits. Give --column one of: {choices}."
        )
    advice = f"Give one of: {choices}." if choices else "It has no column for marks."
    if not gradebook.is_worksheet:
        advice += " Leave out --column to add a new column."
    raise UnusableError(f'{roster} has no column "{name}" that takes marks. {advice}')


def _stated_maximum(column: Column, roster: Path) -> Fraction | None:
    if column.maximum is None:
        return None
    # With both marks, as in 1,000.00, the first only groups the digits.
    maximum = read_number(re.sub(r"[.,\s](?=\d{3}[.,]\d)", "", column.maximum))
    if maximum is None or maximum < 0:
        raise UnusableError(
            f'{roster}: the maximum of "{column.title}" is "{column.maximum}", which is not '
            "clearly a number. Write it like 100 or 12.5."
        )
    return maximum


def _unscaled_warning(title: str, own_maximum: Fraction) -> str:
    return (
        f'No maximum is known for "{title}", so the marks are not scaled: '
        f"they are out of {number_text(own_maximum)}."
    )


def _decimal_mark(sheet: Sheet, gradebook: Gradebook, chosen: Column | None) -> str:
    """That of the marks and maxima, the chosen column's first. A comment such as 1,2 is no sign."""
    graded = [each for each in gradebook.columns if (each.maximum or "").strip("0.,")]
    for column in filter(None, (chosen, *(graded or gradebook.columns))):
        for cell in (*(row.cells[column.position] for row in sheet.rows), column.maximum or ""):
            if number := re.fullmatch(r"\d[\d.,]*([.,])\d\d?", cell.strip()):
                return number[1]
    return "."


def _own_maximum(results: Results) -> Fraction:
    return Fraction(str(max(student["max_score"] for student in results["students"])))


def _scaled(student: StudentResult, maximum: Fraction) -> float:
    """Scaled from the mark on the student's page, so that the two agree."""
    score, out_of = Fraction(str(student["score"])), Fraction(str(student["max_score"]))
    return rounded(score * maximum / out_of if out_of else score, maximum)


def _fill(
    table: Table,
    position: int,
    maximum: Fraction,
    matches: Sequence[Match],
    decimal_mark: str,
    warnings: list[str],
) -> int:
    """Write the marks into the table, and return how many students' were written."""
    filled = set()
    replaced, excused, over = [], [], []
    for student, people, *_ in matches:
        if student["score"] is None:
            continue
        mark = _scaled(student, maximum)
        text = number_text(mark)
        for person in people:
            for row in (table[index + 1] for index in person.rows):
                before = row[position].strip()
                if before.lower() in _EXCUSED:
                    excused.append(person.label)
                    continue
                if before.lower() not in _AWAITING_A_MARK and read_number(before) != Fraction(text):
                    replaced.append(f"{person.label}: {before} became {text}")
                if Fraction(text) > maximum:
                    over.append(f"{person.label}: {text}")
                row[position] = text.replace(".", decimal_mark)
                filled.add(student["id"])
    warnings += listed("Existing marks replaced", replaced)
    warnings += listed("Excused in the gradebook, and left so", excused)
    warnings += listed("Above the maximum, which an LMS may refuse (Moodle does)", over)
    return len(filled)
