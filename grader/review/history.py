"""The one way in which the page changes a file of decisions, so that all can be undone."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from grader.errors import UnusableError
from grader.marks.editing import ChangedMeanwhileError, RowEdit
from grader.marks.records import TypedRow
from grader.review.workspace import Workspace
from grader.store.locking import locked
from grader.store.review_state import ReviewState, content_name

_MOST_STEPS = 100


class FileSwap(NamedTuple):
    """Adds an assistant's whole file, removes it, or puts another in its place."""

    marker: str
    old: str  # the name of a kept copy; empty for no file
    new: str


class HistoryStep(NamedTuple):
    key: str
    label: str  # names no student, since names may be hidden
    students: list[str]  # the ids of those whom it touched
    edits: list[RowEdit]
    swap: FileSwap | None = None

    def inverse(self) -> "HistoryStep":
        edits = [edit.inverse() for edit in reversed(self.edits)]
        swap = self.swap and FileSwap(self.swap.marker, self.swap.new, self.swap.old)
        return self._replace(edits=edits, swap=swap)


class History:
    """The steps are stored, so they outlast a restart. The latest of each list is its last."""

    def __init__(self, workspace: Workspace, state: ReviewState):
        self._workspace = workspace
        self._state = state
        self.done, self.undone = list(map(_step, state.done)), list(map(_step, state.undone))

    def decide(
        self,
        label: str,
        student: str | None,
        edits: Sequence[RowEdit],
        swap: FileSwap | None = None,
    ) -> HistoryStep:
        """One that changes nothing is a step too, or undoing it would take back an earlier one."""
        before, made = self._workspace.students, list[RowEdit]()
        step = HistoryStep(secrets.token_hex(6), label, [student] if student else [], made, swap)
        is_whole = False
        try:
            self._write(step._replace(edits=[edit for edit in edits if edit.old != edit.new]), made)
            is_whole = True
        finally:  # If a second file could not be written, the first can still be undone.
            if is_whole or made:
                now = self._workspace.students.items()
                changed = (k for k, each in now if each is not before[k] and each != before[k])
                step.students.extend(key for key in changed if key != student)
                self.done, self.undone = [*self.done, step][-_MOST_STEPS:], []
                self._store()
        return step

    def replace_file(self, label: str, marker: str, content: bytes) -> HistoryStep:
        old = self._state.keep(self._workspace.file_of(marker).content)
        return self.decide(label, None, [], FileSwap(marker, old, self._state.keep(content)))

    def take_back(self, key: str, is_redo: bool) -> HistoryStep:
        """Undoes the last step, or redoes the one that was last undone."""
        steps, other = (self.undone, self.done) if is_redo else (self.done, self.undone)
        if not steps or steps[-1].key != key:
            raise ChangedMeanwhileError("Another tab has made or undone a decision since.")
        made: list[RowEdit] = []
        try:
            self._write(steps[-1].inverse(), made)
        except ChangedMeanwhileError as error:
            steps.pop()  # It would stand in the way of all the others.
            self._store()
            raise ChangedMeanwhileError(f"{error} So this step has left the history.") from error
        other.append(steps.pop().inverse()._replace(edits=made))
        self._store()
        return other[-1]

    def _write(self, step: HistoryStep, made: list[RowEdit]) -> None:
        workspace = self._workspace
        try:
            with locked(workspace.folder, "decisions"):
                if swap := step.swap:
                    file = workspace.file_of(swap.marker)
                    if content_name(file.content) != swap.old:
                        raise ChangedMeanwhileError(f"{file.path.name} has been changed since.")
                    workspace.take_written(file.replace(self._state.kept(swap.new)))
                for marker in dict.fromkeys(edit.marker for edit in step.edits):
                    own = [edit for edit in step.edits if edit.marker == marker]
                    file, done = workspace.file_of(marker).apply(own)
                    workspace.take_written(file)
                    made += done
        finally:
            if made or step.swap:
                workspace.settle()

    def _store(self) -> None:
        self._state.done, self._state.undone = self.done, self.undone
        with suppress(UnusableError):
            self._state.save()


def _step(stored: list[Any]) -> HistoryStep:
    key, label, students, rows, swap = stored
    edits = [RowEdit(who, old and TypedRow(*old), new and TypedRow(*new)) for who, old, new in rows]
    return HistoryStep(key, label, students, edits, swap and FileSwap(*swap))
