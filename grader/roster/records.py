"""A gradebook export, as every LMS's reader describes it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.sheets import Cells, Sheet, Style

Table = list[list[str]]  # the header, then the rows


class Column(NamedTuple):
    """A column that can take marks."""

    position: int
    title: str  # the header without the LMS's decorations
    maximum: str | None  # as written
    caution: str = ""  # a warning for whoever fills it


class Gradebook(NamedTuple):
    # The position of each id, by its key in a student's `identity`.
    id_positions: Mapping[str, int]
    name_positions: tuple[int, ...]  # the family name first
    columns: tuple[Column, ...]
    needed: frozenset[int]  # the positions of the columns that every upload has to have
    other_rows: frozenset[int] = frozenset()  # those of the sheet's rows that are not students
    group_position: int | None = None
    # A worksheet belongs to one assignment: it has one column for marks, and takes no new one.
    is_worksheet: bool = False


class Lms(NamedTuple):
    name: str
    roster_advice: str  # where the export comes from and what it looks like
    find_header: Callable[[Sequence[Cells]], int | None]
    describe: Callable[[Sheet], Gradebook]
    # Appends an empty column with a title and maximum to the table, and returns its position.
    # It is None if the LMS would put a new column's marks on a scale of its own.
    add_column: Callable[[Table, str, Fraction], int] | None
    # For an upload made with no roster: each header, and the key in `identity` that fills it.
    bare_columns: Mapping[str, str] = {}
    bare_style: Style = Style()
    bare_rows: tuple[Cells, ...] = ()  # those above the students'
    takes_names: bool = True  # and whatever else its export has that is neither an id nor a mark
    finish: Callable[[Table], None] = lambda table: None  # the last step in making an upload
    new_column_caution: str = ""


class RosterFile(NamedTuple):
    path: Path
    lms: Lms
    sheet: Sheet
    gradebook: Gradebook
