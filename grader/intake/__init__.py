"""Finding each student's code for each problem, in whatever form it was handed in.

The readers are imported on first use, since the students' kit must start quickly.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.intake.records import Intake, Source, Submission, Unclear, Wanted

__all__ = [
    "Intake",
    "Source",
    "Submission",
    "Unclear",
    "Wanted",
    "read_class",
    "read_own_work",
]


def read_class(
    source: Path,
    wanted: Sequence[Wanted],
    picks: Mapping[tuple[str, str], str] = {},
    skip: Sequence[Path] = (),
) -> Intake:
    """Read a folder or a zip of a class's work, sorted by id.

    `picks` gives the instructor's choice of file by (student id, problem id), and `skip` the
    folders to leave out. Raises UnusableError for the source as a whole, never for one student.
    """
    from grader.intake import whole_class

    return whole_class.read(source, wanted, picks, skip)


def read_own_work(
    paths: Sequence[Path], wanted: Sequence[Wanted]
) -> tuple[Submission, tuple[str, ...]]:
    """Read one student's files, folder or zip, and say which problems to judge.

    Raises UnusableError if there is nothing to judge.
    """
    from grader.intake import own_work

    return own_work.read(paths, wanted)
