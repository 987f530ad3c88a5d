"""A whole export, from a results folder to the file. The command and the review page call it."""

from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.export.accounting import provisional_marks
from grader.export.decisions import as_decided_now
from grader.export.destination import check_destination
from grader.export.feedback import write_feedback
from grader.export.upload import fill_roster, without_roster
from grader.files import write_atomically
from grader.roster.gradebooks import GRADEBOOKS
from grader.store import results_file


class Export(NamedTuple):
    """Its texts quote students and rosters, so whoever shows them has to escape them."""

    files: tuple[Path, ...]
    summary: str
    warnings: tuple[str, ...]  # a list of people has a heading, and then a line for each


def export_results(
    target: str,
    folder: Path,
    destination: Path,
    roster: Path | None = None,
    column: str | None = None,
    may_publish: bool = True,
) -> Export:
    """`target` is "feedback" or a key of GRADEBOOKS. It prints nothing; it raises UnusableError.

    With `may_publish`, it writes the folder's pages again if decisions have left them behind.
    """
    if target == "feedback" and (roster is not None or column is not None):
        raise UnusableError("The feedback zip needs no --roster or --column. Leave them out.")
    stored = results_file.load(folder)
    if not stored.automatic:
        raise UnusableError(f"The results in {folder} hold no students, so nothing is written.")
    if target != "feedback":
        check_destination(destination, folder, roster)
    results, unsettled = as_decided_now(stored, folder, may_publish)
    if target == "feedback":
        summary, warnings = write_feedback(results, folder, destination)
    else:
        lms = GRADEBOOKS[target]
        content, summary, warnings = (
            without_roster(results, lms, column)
            if roster is None
            else fill_roster(results, lms, roster, column)
        )
        write_atomically(destination, content)
    return Export(
        (destination,), summary, (*unsettled, *warnings, *provisional_marks(results["students"]))
    )
