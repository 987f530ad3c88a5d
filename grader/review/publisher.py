"""Brings the folder's reports up to date behind the page, so that no decision waits for them."""

import threading
import time
from collections.abc import Mapping

from grader.errors import GraderError, UnusableError
from grader.grading.picks import graded_like_the_rest
from grader.review.workspace import Workspace
from grader.store.locking import locked
from grader.store.publishing import settle_and_publish

_QUIET_SECONDS = 0.3


class Publisher:
    """Its methods take the workspace's lock last, so their callers must not hold it."""

    def __init__(self, workspace: Workspace):
        self._workspace = workspace
        self._wanted = threading.Event()
        self._one_at_a_time = threading.Lock()
        self._picks_tried: dict[str, Mapping[str, str]] = {}
        self.failure: str | None = None  # why the reports are behind

    def start(self) -> None:
        self._wanted.set()
        threading.Thread(target=self._keep_up, daemon=True).start()

    def wake(self) -> None:
        self._wanted.set()

    def _keep_up(self) -> None:
        while self._wanted.wait():
            while self._wanted.is_set():
                self._wanted.clear()
                time.sleep(_QUIET_SECONDS)
            try:
                self.publish()
            except UnusableError as error:
                self.failure = str(error)

    def publish(self) -> None:
        workspace, folder = self._workspace, self._workspace.folder
        with self._one_at_a_time, locked(folder, "results"):
            with workspace.lock:
                workspace.refresh()
            self._grade_picks()
            with workspace.lock:
                if workspace.is_published:
                    return
                automatic = workspace.heading | {"students": workspace.automatic}
                warnings, edition = [*workspace.lost, *workspace.file_warnings], workspace.edition
                # A decision that is taken back on the page is no loss to be warned of.
                before = workspace.snapshot._replace(marks={})
                keeps, workspace.has_lost_decisions = workspace.has_lost_decisions, False
                workspace.is_being_published = True
            try:
                done = settle_and_publish(folder, automatic, before, warnings, keep_earlier=keeps)
                workspace.snapshot = done.snapshot
            except UnusableError:
                workspace.has_lost_decisions |= keeps
                raise
            finally:
                with workspace.lock:
                    workspace.note_own_writing()
                    workspace.is_being_published = False
            with workspace.lock:
                workspace.is_published = workspace.edition == edition
            self.failure = None

    def _grade_picks(self) -> None:
        """A candidate's score counts at once. What else follows from the pick is found here."""
        workspace = self._workspace
        with workspace.lock:
            picks = workspace.settler.picks_to_grade(workspace.overrides)
            picks = {who: own for who, own in picks.items() if self._picks_tried.get(who) != own}
            heading, automatic = workspace.heading, workspace.automatic
        if not picks:
            return
        try:
            graded = graded_like_the_rest(heading, automatic, picks, workspace.folder)
        except (UnusableError, GraderError):
            # An assistant has no download. `settle` warns of any pick that this leaves wanting.
            graded = automatic
        with workspace.lock:
            if workspace.automatic is automatic:
                workspace.take_automatic(graded)
                left = workspace.settler.picks_to_grade(workspace.overrides)
                self._picks_tried |= {
                    who: own for who, own in picks.items() if left.get(who) == own
                }
            else:
                self.wake()
