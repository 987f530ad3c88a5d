"""Whom a run with --student or --changed-since grades, and whose earlier records it keeps."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.errors import UnusableError
from grader.intake.names import listing
from grader.intake.records import Source, Submission
from grader.marks.directory import Directory
from grader.marks.records import Overrides
from grader.marks.settling import Settler
from grader.results import Results, StudentResult


class Selection(NamedTuple):
    to_grade: Sequence[Submission]
    kept: Sequence[StudentResult] = ()
    left_out: Sequence[Submission] = ()  # not graded now, and with no record
    warnings: Sequence[str] = ()
    is_partial: bool = False  # the source is not taken for the whole class


def select_named(
    now: Sequence[Submission], named: Sequence[str], earlier: Results | None
) -> Selection:
    records = {each["id"]: each for each in earlier["students"]} if earlier else {}
    directory = Directory((each.id, each.name, dict(each.identity)) for each in now)
    ids = [submission.id for submission in now]
    try:
        chosen = {each if each in ids else directory.find(each) for each in named}
    except LookupError as error:
        raise UnusableError(f"--student {error} The source holds {listing(ids, 8)}.") from error
    to_grade = [
        known_as(submission, records.pop(submission.id, None))
        for submission in now
        if submission.id in chosen
    ]
    left_out = [each for each in now if each.id not in chosen and each.id not in records]
    warnings = []
    if left_out:
        never = listing((submission.id for submission in left_out), 20)
        warnings.append(f"In the source, and never graded: {never}. Grade without --student.")
    kept = list(records.values())
    return Selection(to_grade, kept, left_out, warnings, is_partial=True)


def known_as(submission: Submission, record: StudentResult | None) -> Submission:
    """Work that came by email lies in a plain folder, so what the LMS said of its owner stands."""
    is_from_an_lms = submission.submitted_at or submission.identity.keys() - {"download_prefix"}
    if record is None or is_from_an_lms:
        return submission
    return submission._replace(
        name=record["name"],
        identity=record["identity"],
        submitted_at=submission.submitted_at or record["submitted_at"],
        flagged_late=submission.flagged_late or record["flagged_late"],
    )


def select_changed(
    now: Sequence[Submission],
    before: Sequence[Submission],
    earlier: Results | None,
    overrides: Overrides,
) -> Selection:
    records = {each["id"]: each for each in earlier["students"]} if earlier else {}
    newly_picked = Settler(list(records.values())).picks_to_grade(overrides)
    old = {submission.id: submission for submission in before}
    to_grade, left_out = [], []
    for submission in now:
        record = records.get(submission.id)
        # What could not be read has no fingerprint, so it is never known to be unchanged.
        changed = submission != old.get(submission.id) or not submission.fingerprint
        if (
            changed
            or submission.id in newly_picked
            or (record and not _describes(record, submission))
        ):
            to_grade.append(submission)
            records.pop(submission.id, None)
        elif record is None:
            left_out.append(submission)
    warnings = []
    if gone := sorted(records.keys() - {submission.id for submission in now}):
        warnings.append(
            f"No longer in the source, and kept from an earlier run: {listing(gone, 20)}. "
            "A run without --changed-since removes them."
        )
    kept = list(records.values())
    return Selection(to_grade, kept, left_out, warnings, is_partial=True)


def _describes(record: StudentResult, submission: Submission) -> bool:
    """A record may be older than the commit."""
    graded = {problem["id"]: problem["file"] for problem in record["problems"] if problem["file"]}
    chosen = {id: w.file_name for id, w in submission.work.items() if isinstance(w, Source)}
    failed = any(problem["status"] == "grader_error" for problem in record["problems"])
    return record["fingerprint"] == submission.fingerprint and graded == chosen and not failed
