"""Reads the one submission that a platform hands to an autograder."""

from collections.abc import Sequence
from pathlib import Path

from grader.intake.contents import read_contents
from grader.intake.entries import UnreadableError, walk
from grader.intake.matching import match
from grader.intake.records import Submission, Unclear, Wanted


def read_upload(folder: Path, wanted: Sequence[Wanted]) -> Submission:
    """As one student's folder in a class is read: every file was handed in on purpose."""
    try:
        contents = read_contents(list(walk(folder.resolve())), wanted)
        work = match(contents, wanted, {}, "Hand in only the one that counts.").work
    except UnreadableError as error:
        work = {problem.id: Unclear(f"The submission {error}.") for problem in wanted}
    return Submission("you", "Your work", work)
