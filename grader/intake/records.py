"""What intake hands to the later stages."""

from collections.abc import Mapping
from typing import NamedTuple


class Wanted(NamedTuple):
    """What intake needs to know of a problem to find its file."""

    id: str
    function: str  # a file that defines this is a candidate; empty if there is none to go by
    file_name: str  # the starter's name, such as "p2.py"
    description: str = ""  # what to hand in, in words
    goes_by_name: bool = False  # whether a file's name is the only sign of what it answers
    # With no `function`: the top-level classes and functions that its cases use.
    names: tuple[str, ...] = ()
    # The files that the course supplies. A student's copy of one is never their answer.
    supplied: tuple[str, ...] = ()

    @property
    def signs(self) -> tuple[str, ...]:
        """The names by which its file is known. Any program may have a `main`."""
        return (self.function,) if self.function else tuple(n for n in self.names if n != "main")


class Source(NamedTuple):
    """One problem's program as text, with "\\n" line ends and the student's own line numbers."""

    file_name: str  # as handed in, relative to the student's folder
    text: str
    # For a notebook, the (cell, line in that cell) of each line of text, both from 1.
    cells: tuple[tuple[int, int], ...] = ()
    # The student's other Python files beside this one, as (module name, text).
    modules: tuple[tuple[str, str], ...] = ()
    # (kind, message) for what is worth telling and costs nothing: "encoding", "notebook", "file".
    notes: tuple[tuple[str, str], ...] = ()
    # The data files beside it that it may read, as (path, content).
    files: tuple[tuple[str, bytes], ...] = ()
    # The paths of what else was handed in beside it, and is not among those.
    left_behind: tuple[str, ...] = ()


class Unclear(NamedTuple):
    """A problem that a person must look at before it can have a score."""

    reason: str
    # The programs that could be the answer, each just as a pick of its file name would give it.
    candidates: tuple[Source, ...] = ()


class Submission(NamedTuple):
    id: str
    name: str
    # By problem id. A problem with no file at all is absent.
    work: Mapping[str, Source | Unclear]
    # A digest of everything handed in, to tell whether it has changed.
    fingerprint: str = ""
    # ISO 8601, with an offset only if the download gives one.
    submitted_at: str | None = None
    flagged_late: bool = False
    # What the LMS knows this student by, for matching gradebooks and returning feedback.
    identity: Mapping[str, str] = {}
    # Choices that intake made, such as which copy of a file counts.
    notes: tuple[str, ...] = ()
    # Programs that are no problem's answer, helper or candidate. A pick can give one to a problem.
    unmatched: tuple[Source, ...] = ()
    # Of two copies of one student's work from one LMS, the newer has the larger. None if unknown.
    order: float | None = None
    # What had been handed in at each earlier time, oldest first. Read only if it is asked for.
    attempts: tuple["Submission", ...] = ()


class Intake(NamedTuple):
    layout: str  # canvas, moodle, brightspace, blackboard, gradescope, git or folders
    submissions: tuple[Submission, ...]
    warnings: tuple[str, ...] = ()
