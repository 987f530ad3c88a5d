"""Whom a run with --changed-since grades, and whose earlier records it keeps."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.intake.names import listing
from grader.intake.records import Source, Submission
from grader.results import (
    FILE_NAME,
    OWN_WORK,
    Containment,
    StudentResult,
    load_results,
)


class Selection(NamedTuple):
    to_grade: Sequence[Submission]
    kept: Sequence[StudentResult] = ()
    kept_containment: Containment = "full"
    left_out: Sequence[Submission] = ()  # unchanged, and with no record
    warnings: Sequence[str] = ()


def select_changed(
    now: Sequence[Submission], before: Sequence[Submission], folder: Path
) -> Selection:
    earlier = load_results(folder) if (folder / FILE_NAME).exists() else None
    students = earlier["students"] if earlier and earlier["layout"] != OWN_WORK else []
    records = {student["id"]: student for student in students}
    old = {submission.id: submission for submission in before}
    to_grade, left_out = [], []
    for submission in now:
        record = records.get(submission.id)
        # What could not be read has no fingerprint, so it is never known to be unchanged.
        changed = submission != old.get(submission.id) or not submission.fingerprint
        if changed or (record and not _describes(record, submission)):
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
    containment = earlier["containment"] if earlier and records else "full"
    return Selection(to_grade, list(records.values()), containment, left_out, warnings)


def _describes(record: StudentResult, submission: Submission) -> bool:
    """A record may be older than the commit, or than the instructor's pick of a file."""
    graded = {problem["id"]: problem["file"] for problem in record["problems"] if problem["file"]}
    chosen = {id: w.file_name for id, w in submission.work.items() if isinstance(w, Source)}
    failed = any(problem["status"] == "grader_error" for problem in record["problems"])
    return record["fingerprint"] == submission.fingerprint and graded == chosen and not failed
