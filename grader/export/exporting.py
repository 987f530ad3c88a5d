"""A whole export, from a results folder to the file. The command and the review page call it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.export.accounting import provisional_marks
from grader.export.decisions import as_decided_now
from grader.export.destination import check_destination
from grader.export.feedback import write_feedback
from grader.export.gradebooks import GRADEBOOKS
from grader.export.upload import fill_roster, without_roster
from grader.files import write_atomically
from grader.results import Results, load_results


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
    publish: Callable[[Results], None] | None = None,
) -> Export:
    """`target` is "feedback" or a key of GRADEBOOKS. It prints nothing; it raises UnusableError.

    `publish` is called to write the folder's pages again, if decisions have left them behind.
    """
    if target == "feedback" and (roster is not None or column is not None):
        raise UnusableError("The feedback zip needs no --roster or --column. Leave them out.")
    results = load_results(folder)
    if not results["students"]:
        raise UnusableError(f"The results in {folder} hold no students, so nothing is written.")
    if target != "feedback":
        check_destination(destination, folder, roster)
    results, unsettled, is_behind = as_decided_now(results, folder)
    if is_behind and publish and results.get("overrides_file"):  # Older folders stay as they are.
        try:
            publish(results)
            is_behind = False
        except UnusableError as error:  # grades.csv may be open in a spreadsheet.
            unsettled.append(str(error))
    if is_behind:
        unsettled.append(f"The pages in {folder} may not show the newest decisions. Grade again.")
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
