"""Making decisions, and undoing them."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.errors import UnusableError
from grader.marks.editing import ChangedMeanwhileError, RowEdit
from grader.marks.records import TypedRow
from grader.review.workspace import Workspace
from grader.store.locking import locked
from grader.store.review_state import ReviewState

_MOST_STEPS = 100


class UndoStep(NamedTuple):
    key: str
    label: str  # names no student, since names may be hidden
    student: str | None  # whom it was about, if one
    edits: list[RowEdit]


class History:
    """The steps are stored, so they outlast a restart."""

    def __init__(self, workspace: Workspace, state: ReviewState):
        self._workspace = workspace
        self._state = state
        self.steps = [
            UndoStep(key, label, student, [_edit(*edit) for edit in edits])
            for key, label, student, edits in state.undo
        ]

    def decide(self, label: str, student: str | None, edits: Sequence[RowEdit]) -> None:
        if edits := [edit for edit in edits if edit.old != edit.new]:
            made: list[RowEdit] = []
            try:
                self._write(edits, made)
            finally:  # If a second file could not be written, the first can still be undone.
                if made:
                    step = UndoStep(secrets.token_hex(6), label, student, made)
                    self._keep([*self.steps, step][-_MOST_STEPS:])

    def undo(self, key: str) -> UndoStep:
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

    def _write(self, edits: Sequence[RowEdit], made: list[RowEdit]) -> None:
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

    def _keep(self, steps: list[UndoStep]) -> None:
        self.steps = self._state.undo = steps
        with suppress(UnusableError):
            self._state.save()


def _edit(marker: str | None, old: list[str] | None, new: list[str] | None) -> RowEdit:
    return RowEdit(marker, TypedRow(*old) if old else None, TypedRow(*new) if new else None)
