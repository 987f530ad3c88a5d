"""Making decisions, and undoing them."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.errors import UnusableError
from grader.grading.cache import Cache, digest
from grader.grading.locking import locked
from grader.marks.editing import ChangedMeanwhileError, Edit
from grader.marks.records import Entry
from grader.review.workspace import Workspace

_MOST_STEPS = 100


class Step(NamedTuple):
    key: str
    label: str  # names no student, since names may be hidden
    student: str | None  # whom it was about, if one
    edits: list[Edit]


class History:
    """The steps are kept in the cache, so they outlast a restart. Losing them loses no mark."""

    def __init__(self, workspace: Workspace):
        self._workspace = workspace
        self._cache = Cache(workspace.folder)
        self._name = f"undo-{digest(workspace.marker)[:12]}"
        self.steps = [
            Step(key, label, student, [_edit(*edit) for edit in edits])
            for key, label, student, edits in self._cache.get(self._name) or ()
        ]

    def decide(self, label: str, student: str | None, edits: Sequence[Edit]) -> None:
        if edits := [edit for edit in edits if edit.old != edit.new]:
            made: list[Edit] = []
            try:
                self._write(edits, made)
            finally:  # If a second file could not be written, the first can still be undone.
                if made:
                    step = Step(secrets.token_hex(6), label, student, made)
                    self._keep([*self.steps, step][-_MOST_STEPS:])

    def undo(self, key: str) -> Step:
        if not self.steps or self.steps[-1].key != key:
            raise ChangedMeanwhileError("Another tab has made or undone a decision since.")
        *earlier, step = self.steps
        try:
            self._write([edit.inverse() for edit in reversed(step.edits)], [])
        except ChangedMeanwhileError as error:
            self._keep(earlier)  # or it would stand in the way of all before it
            raise ChangedMeanwhileError(f"{error} So this step cannot be undone.") from error
        self._keep(earlier)
        return step

    def _write(self, edits: Sequence[Edit], made: list[Edit]) -> None:
        workspace = self._workspace
        try:
            with locked(workspace.folder, "decisions"):
                for marker in dict.fromkeys(edit.marker for edit in edits):
                    own = [edit for edit in edits if edit.marker == marker]
                    workspace.files[marker], done = workspace.file_of(marker).apply(own)
                    workspace.note_written(workspace.files[marker])
                    made += done
        finally:
            if made:
                workspace.settle()

    def _keep(self, steps: list[Step]) -> None:
        self.steps = steps
        with suppress(UnusableError):
            self._cache.put(self._name, steps)


def _edit(marker: str | None, old: list[str] | None, new: list[str] | None) -> Edit:
    return Edit(marker, Entry(*old) if old else None, Entry(*new) if new else None)
