"""What an overrides file says, once read."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

FORMAT = 1


class Amount(NamedTuple):
    """Points, or a percentage of the most that can be scored."""

    number: Fraction
    is_percentage: bool

    def points(self, maximum: Fraction) -> Fraction:
        return self.number * maximum / 100 if self.is_percentage else self.number


class TypedRow(NamedTuple):
    """A row's cells as they are typed."""

    action: str
    student: str = ""
    problem: str = ""
    value: str = ""
    comment: str = ""


class CodeLine(NamedTuple):
    number: int
    cell: int | None = None  # of a notebook, in which `number` then counts
    module: str | None = None  # the file that it is in, if that is one which the answer imports


class Override(NamedTuple):
    line: int
    action: str  # one of actions.STUDENT_ACTIONS
    student: str | None  # as typed; None for everyone
    problem: str | None  # as typed; None for the total
    # An Amount of points; a new due time or a length to extend; or text, such as a file's name.
    value: Amount | str | datetime | timedelta | None
    comment: str
    item: str | None = None  # of the problem's rubric
    code_line: CodeLine | None = None
    marker: str | None = None  # whose file it is in; None for the instructor's
    saved_as: str | None = None  # the saved comment that a "use" row has turned into

    @property
    def subject(self) -> tuple[str, str | None, str | None] | None:
        """What it decides for its student, if that can be decided only one way."""
        if self.action in ("adjust", "comment", "use", "overrule"):
            return None
        return "accept" if self.action == "decline" else self.action, self.problem, self.item


class SavedComment(NamedTuple):
    line: int
    name: str
    points: Amount | None
    text: str
    marker: str | None = None


class LatePolicy(NamedTuple):
    """In a course, whatever the overrides file leaves out is the course's."""

    penalty: Amount | None = None  # for each day or part of one
    due: datetime | None = None  # not needed when the download only flags late work
    grace: timedelta | None = None
    cap: Amount | None = None


class Overrides(NamedTuple):
    path: Path
    rows: tuple[Override, ...] = ()
    late_policy: LatePolicy | None = None
    saved_comments: tuple[SavedComment, ...] = ()
    # By a decision's key, the versions of the work that "saw" rows say it is about.
    saw: Mapping[str, tuple[str, ...]] = {}
    seen: Mapping[str, str] = {}  # likewise, the version that the grader first saw it with
    # By marker and student, the fingerprint in a "saw" row that names no decision.
    shown: Mapping[tuple[str | None, str], str] = {}
    marker_files: Mapping[str, Path] = {}
    stray_files: tuple[Path, ...] = ()  # among the markers', and not read

    def versions(self, key: str) -> tuple[str, ...]:
        saw = self.saw.get(key, ())
        return (*saw, self.seen[key]) if key in self.seen else saw

    def file_of(self, marker: str | None) -> Path:
        return self.path if marker is None else self.marker_files[marker]

    def place(self, row: Override) -> str:
        return f"{self.file_of(row.marker)}:{row.line}"
