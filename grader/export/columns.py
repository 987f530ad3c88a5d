"""Chooses the gradebook's column for an assignment, and the maximum that its marks are out of."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from grader.errors import UnusableError
from grader.results import Results
from grader.roster.matching import RosterEntry, name_words, people_on
from grader.roster.records import Column, RosterFile, Table
from grader.sheets import as_text, loose_id, number_text, read_number

EXCUSED = ("ex", "excused", "exempt")


class Filling(NamedTuple):
    """One assignment's marks, and where they are to go."""

    results: Results
    column: str | None = None
    out_of: Fraction | None = None  # the column's maximum, if the roster does not state it
    name_in_course: str | None = None

    @property
    def title(self) -> str:
        results = self.results
        return self.name_in_course or " ".join(results["title"].split()) or results["assignment"]

    @property
    def own_maximum(self) -> Fraction:
        return Fraction(str(max(student["max_score"] for student in self.results["students"])))


class Destination(NamedTuple):
    position: int
    maximum: Fraction
    scale: str  # in words
    column: Column | None  # None if it is new


def destination_of(
    filling: Filling, roster: RosterFile, is_current: bool, table: Table, warnings: list[str]
) -> Destination:
    """A new column is added to `table`. A roster `is_current` if it lacks none of the LMS's."""
    name, own = filling.column or _namesake(filling, roster), filling.own_maximum
    if name is None and not roster.gradebook.is_worksheet:
        if roster.lms.add_column is None:
            raise UnusableError(
                f'{roster.lms.name} would put a new column, "{filling.title}", on a scale of its '
                f"own. Give {_option('column', filling)}. {_choices(roster)}"
            )
        warnings += filter(None, [roster.lms.new_column_caution])
        title = _new_title(filling, roster, is_current, warnings)
        position = roster.lms.add_column(table, title, own)
        return Destination(position, own, f"a new column, out of {number_text(own)}", None)
    column = _chosen_column(roster, name)
    warnings += filter(None, [column.caution])
    # Blackboard gives 0 as the maximum of a column that an earlier upload added.
    is_ours = column.title == _with_maximum(filling)
    maximum = _stated_maximum(column, roster) or filling.out_of or own * is_ours
    if not maximum:
        raise UnusableError(
            f'{roster.path} does not say what "{column.title}" is out of, and the marks are out of '
            f"{number_text(own)}. Give that column's maximum with {_option('out_of', filling)}."
        )
    if filling.out_of not in (None, maximum):
        raise UnusableError(
            f'{roster.path} says that "{column.title}" is out of {number_text(maximum)}. '
            f"Leave out {_option('out_of', filling)}."
        )
    scale = "out of" if maximum == own else f"scaled from {number_text(own)} to"
    return Destination(column.position, maximum, f"{scale} {number_text(maximum)}", column)


def _option(key: str, filling: Filling) -> str:
    if filling.name_in_course:
        return f'the key "{key}" of {filling.name_in_course} in course.yaml'
    return f"--{key.replace('_', '-')}"


def _namesake(filling: Filling, roster: RosterFile) -> str | None:
    """In a course, lab1 fills "Lab 1", or else the column that has the assignment's title."""
    titles = (filling.title, _with_maximum(filling), filling.results["title"])
    for title in titles if filling.name_in_course else [_with_maximum(filling)]:
        columns = _called(title, roster)
        if columns[1:]:
            raise UnusableError(
                f'{roster.path}: more than one column is called "{title}". '
                f"Give {_option('column', filling)}. {_choices(roster)}"
            )
        if columns:
            return roster.sheet.header[columns[0].position]
    return None


def _called(title: str, roster: RosterFile) -> list[Column]:
    letters = "".join(name_words(title))
    return [
        column
        for column in roster.gradebook.columns
        if "".join(name_words(column.title)) == letters
        or roster.sheet.header[column.position] == title
    ]


def excused_from(titles: Iterable[str], roster: RosterFile) -> list[RosterEntry]:
    """Those who are excused in the first column that has one of these titles."""
    columns = [column for title in titles for column in _called(title, roster)]
    cells = [
        row.cells[c.position].strip().lower() for c in columns[:1] for row in roster.sheet.rows
    ]
    return [person for person in people_on(roster) if cells and cells[person.rows[0]] in EXCUSED]


def _with_maximum(filling: Filling) -> str:
    return f"{filling.title} (out of {number_text(filling.own_maximum)})"


def _new_title(filling: Filling, roster: RosterFile, is_current: bool, warnings: list[str]) -> str:
    """An LMS matches columns by title, so a clash would put the marks on another column's scale."""
    title = filling.title if is_current else _with_maximum(filling)
    titles = (*roster.sheet.header, *(column.title for column in roster.gradebook.columns))
    taken = set(map(loose_id, titles))
    if loose_id(as_text(filling.title)) in taken:
        warnings.append(
            f'The roster already has "{filling.title}". To fill that column, give --column.'
        )
    numbered = (title if number == 1 else f"{title} - {number}" for number in count(1))
    return next(each for each in map(as_text, numbered) if loose_id(each) not in taken)


def _choices(roster: RosterFile, columns: list[Column] | None = None) -> str:
    headers = [f'"{roster.sheet.header[c.position]}"' for c in columns or roster.gradebook.columns]
    return f"Give one of: {', '.join(headers)}." if headers else "It has no column for marks."


def _chosen_column(roster: RosterFile, name: str | None) -> Column:
    path, _, sheet, gradebook = roster
    columns = gradebook.columns
    if gradebook.is_worksheet and not columns:
        raise UnusableError(
            f"{path} has no column for a mark in points. In Moodle, set the assignment's grade "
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
    if found:
        raise UnusableError(f"{path}: more than one column fits. {_choices(roster, found)}")
    raise UnusableError(f'{path} has no column "{name}" that takes marks. {_choices(roster)}')


def _stated_maximum(column: Column, roster: RosterFile) -> Fraction | None:
    if column.maximum is None:
        return None
    # With both marks, as in 1,000.00, the first only groups the digits.
    maximum = read_number(re.sub(r"[.,\s](?=\d{3}[.,]\d)", "", column.maximum))
    if maximum is None or maximum < 0:
        raise UnusableError(
            f'{roster.path}: the maximum of "{column.title}" is "{column.maximum}", which is not '
            "clearly a number. Write it like 100 or 12.5."
        )
    return maximum
