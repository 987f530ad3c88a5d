"""A whole export, from a results folder to the file. The command and the review page call it."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.export.accounting import provisional_marks
from grader.export.columns import Filling
from grader.export.decisions import as_decided_now
from grader.export.destination import check_destination
from grader.export.feedback import write_feedback
from grader.export.upload import fill_roster, roster_from_ids
from grader.files import write_atomically
from grader.roster.gradebooks import GRADEBOOKS
from grader.roster.reading import read_roster
from grader.roster.records import RosterFile
from grader.store import paths, results_file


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
    out_of: Fraction | None = None,
) -> Export:
    """`target` is "feedback" or a key of GRADEBOOKS. It prints nothing; it raises UnusableError.

    With `may_publish`, it writes the folder's pages again if decisions have left them behind.
    """
    if target == "feedback" and (roster or column or out_of):
        raise UnusableError(
            "The feedback zip needs no --roster, --column or --out-of. Leave them out."
        )
    stored = results_file.load(folder)
    if not stored.automatic:
        raise UnusableError(f"The results in {folder} hold no students, so nothing is written.")
    if target != "feedback":
        check_destination(destination, folder, roster)
    results, unsettled = as_decided_now(stored, folder, may_publish)
    if target == "feedback":
        summary, told = write_feedback(results, folder, destination)
        done = Export((destination,), summary, (*told, *provisional_marks(results["students"])))
    else:
        fillings = [Filling(results, column, out_of)]
        done = write_upload(target, fillings, destination, roster, folder / paths.ROSTER)
    return done._replace(warnings=(*unsettled, *done.warnings))


def write_upload(
    target: str,
    fillings: Sequence[Filling],
    destination: Path,
    given: Path | None,
    kept: Path | None,
) -> Export:
    """A roster that is `given` now is taken to be current, and one that was `kept` is not."""
    lms = GRADEBOOKS[target]
    roster = read_roster(given, lms) if given else kept_roster(kept, target)
    made = fill_roster(fillings, roster or roster_from_ids(fillings, lms), is_current=bool(given))
    write_atomically(destination, made.content)
    undecided = (
        f"{each.title}: {warning}" if fillings[1:] else warning
        for each in fillings
        for warning in provisional_marks(each.results["students"])
    )
    return Export((destination,), made.summary, (*made.warnings, *undecided))


def kept_roster(path: Path | None, target: str) -> RosterFile | None:
    """None if there is none, or it is from another LMS than the target."""
    if path and path.is_file():
        with suppress(UnusableError):  # Grading has read it, so only the LMS can be wrong.
            return read_roster(path, GRADEBOOKS[target])
    return None
