"""Reads a gradebook's export, from whichever LMS it comes."""

from collections.abc import Sequence
from pathlib import Path

from grader.errors import UnusableError
from grader.roster.gradebooks import GRADEBOOKS
from grader.roster.records import Lms, RosterFile
from grader.sheets import Cells, read_sheet

_ADVICE = (
    "Give the gradebook's own export from Canvas, Moodle, Brightspace or Blackboard, with its "
    "header. For a list of your own, use the header Username,Last Name,First Name."
)


def read_roster(path: Path, lms: Lms | None = None) -> RosterFile:
    # A translated Moodle worksheet is known only by its shape, so that is tried last.
    candidates = [lms] if lms else sorted(GRADEBOOKS.values(), key=lambda k: k.name == "Moodle")
    found = []

    def find_header(rows: Sequence[Cells]) -> int | None:
        for each in candidates:
            if (index := each.find_header(rows)) is not None:
                found.append(each)
                return index
        return None

    advice = f"Is it from {lms.name}? {lms.roster_advice}" if lms else _ADVICE
    sheet = read_sheet(path, find_header, advice)
    for row in sheet.rows:
        if len(row.cells) > len(sheet.header):
            raise UnusableError(
                f"{path}:{row.line}: this row has more cells than the header, so its columns "
                "cannot be trusted. Export the roster again."
            )
    return RosterFile(path, found[0], sheet, found[0].describe(sheet))
