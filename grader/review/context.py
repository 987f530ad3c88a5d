"""What every request works with: the workspace, and the person's own state."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import ParamSpec

from flask import abort, current_app, request
from flask.typing import ResponseReturnValue

from grader.errors import UnusableError
from grader.export.exporting import Export
from grader.intake.names import listing
from grader.marks.editing import ChangedMeanwhileError
from grader.results import ProblemResult, StudentResult
from grader.review.anonymity import anonymous, mask_for
from grader.review.history import History, HistoryStep
from grader.review.publisher import Publisher
from grader.review.workspace import Workspace
from grader.store.cache import digest
from grader.store.review_state import ReviewState

_MAX_COMMENT = 1800  # A student's page cuts a longer text short.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_Parameters = ParamSpec("_Parameters")


class ReviewContext:
    def __init__(self, workspace: Workspace):
        self.workspace = workspace
        self._state = ReviewState(workspace.folder, workspace.marker)
        self.history = History(workspace, self._state)
        self.publisher = Publisher(workspace)
        self.unreadable: str | None = None  # why the files cannot be read just now
        self.rosters: dict[str, tuple[str, Path]] = {}  # by LMS, an upload's name and place
        self.export: tuple[list[StudentResult], Export] | None = None  # with the marks in it
        # A browser keeps unsaved text under this, apart from that for any other class or marker.
        self.drafts_key = digest(str(workspace.folder.resolve()), workspace.marker)[:12]
        self.hides_names = self._state.hides_names

    def hide_names(self, hides: bool) -> None:
        self.hides_names = self._state.hides_names = hides
        with suppress(UnusableError):  # It then holds until the page is stopped.
            self._state.save()

    @property
    def current_export(self) -> Export | None:
        """The last export, unless something has been decided since."""
        is_current = self.export and self.export[0] == self.workspace.settled.students
        return self.export[1] if self.export and is_current else None

    def number(self, student: StudentResult) -> int:
        return self.workspace.numbers[student["id"]]

    def name(self, student: StudentResult) -> str:
        return (
            f"Student {self.number(student)}"
            if self.hides_names
            else self.workspace.labels[student["id"]]
        )

    def as_shown(self, student: StudentResult) -> StudentResult:
        if not self.hides_names:
            return student
        return anonymous(student, self.name(student), mask_for(student, self.workspace.names))

    def text_shown(self, student: StudentResult, text: str) -> str:
        return mask_for(student, self.workspace.names).prose(text) if self.hides_names else text

    def described(self, step: HistoryStep) -> str:
        students = filter(None, map(self.workspace.students.get, step.students))
        names = listing(map(self.name, students), 3)
        return f"{step.label}: {names}" if names else step.label

    @property
    def students(self) -> list[StudentResult]:
        """This person's share, in the order of the pages."""
        order = self.number if self.hides_names else lambda each: each["name"].casefold()
        return sorted(self.workspace.share, key=order)

    def student(self, number: int | str) -> StudentResult:
        workspace = self.workspace
        found = (each for each in workspace.share if str(self.number(each)) == str(number))
        return next(found, None) or abort(404, "That student is not among yours.")


def context() -> ReviewContext:
    found: ReviewContext = current_app.extensions["context"]
    return found


def up_to_date(
    view: Callable[_Parameters, ResponseReturnValue],
) -> Callable[_Parameters, ResponseReturnValue]:
    """Runs a view alone, on the files as they are now."""

    @wraps(view)
    def locked_view(*args: _Parameters.args, **keywords: _Parameters.kwargs) -> ResponseReturnValue:
        here = context()
        with here.workspace.lock:
            try:
                here.workspace.refresh()
                here.unreadable = None
            except UnusableError as error:
                # A page can show the marks as they last were, but nothing can be decided.
                here.unreadable = str(error)
                if request.method == "POST":
                    raise
            try:
                return view(*args, **keywords)
            finally:
                if not here.workspace.is_published:
                    here.publisher.wake()

    return locked_view


def require_instructor() -> None:
    if context().workspace.marker is not None:
        abort(403, "Only the instructor can do this.")


def typed(name: str) -> str:
    text = _CONTROLS.sub("", request.form.get(name, "")).strip()
    if len(text) > _MAX_COMMENT:
        raise UnusableError(f"That is {len(text):,} characters, and the most is {_MAX_COMMENT:,}.")
    return text


def problem_of(student: StudentResult, problem_id: str) -> ProblemResult:
    found = (problem for problem in student["problems"] if problem["id"] == problem_id)
    return next(found, None) or abort(404, "There is no such problem.")


def require_seen(version: str, sent: str | None = None) -> None:
    if version != (request.form.get("seen") if sent is None else sent):
        raise ChangedMeanwhileError("This was changed in another tab or in the files.")
