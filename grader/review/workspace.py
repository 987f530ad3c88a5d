"""A results folder under review: its results, the files of decisions, and the marks of both.

The files are the only truth. `refresh` notices whatever another program has done to them.
"""

import os
import threading
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.marks.belonging import Belonging
from grader.marks.changes import Marks, losses, marks_of
from grader.marks.clashes import not_overruled
from grader.marks.editing import DecisionFile, RowEdit, content_of
from grader.marks.reading import combined
from grader.marks.records import Override, TypedRow
from grader.marks.settling import Settler
from grader.report.labels import labels_of
from grader.report.masking import ClassNames
from grader.report.overview import Concern, concerns_of
from grader.results import OWN_WORK, Results, StudentResult
from grader.sheets import loose_id
from grader.store import paths, results_file
from grader.store.cache import Cache, digest
from grader.store.decisions import marker_files, overrides_in_use, stored_name, stray_files
from grader.store.publishing import snapshot_of
from grader.store.seen import read_seen, remember


class Share(NamedTuple):
    number: int = 1
    of: int = 1


class Workspace:
    """Whoever reads or changes it holds `lock`."""

    def __init__(self, folder: Path, marker: str | None, part: Share):
        self.folder, self.part = folder, part
        # On Windows and macOS, Alice.csv is alice's file too.
        spellings = {name.casefold(): name for name in marker_files(folder)}
        self.marker = marker and spellings.get(marker.casefold(), marker)
        self.lock = threading.RLock()
        self.files: dict[str | None, DecisionFile] = {}
        self.edition = 0  # goes up whenever the marks are settled
        self.is_being_published = False
        self.lost: list[str] = []  # warnings of what the results had at the start, and no file has
        self._marks_at_start: Mapping[str, Marks] = {}
        self.vanished: list[
            RowEdit
        ] = []  # what would put back the rows that another program removed
        self._concerns: dict[str, tuple[StudentResult, list[Concern]]] = {}
        self._seen_warnings: list[str] = []
        self._stamp: tuple[int, ...] | None = None
        self.refresh()
        self.has_lost_decisions = bool(self.lost)  # since the results were last published
        # A kill may have come between two of the folder's files, so they are written again. But
        # marks whose decisions are lost stay there until someone has decided something.
        self.is_published = bool(self.lost)

    def refresh(self) -> None:
        stamp = self._results_stamp()
        if stamp is None or (stamp != self._stamp and not self.is_being_published):
            self._load()
            self._stamp = stamp
        elif self._read_decisions() or stray_files(self.folder) != self.overrides.stray_files:
            self.settle()

    def note_own_writing(self) -> None:
        self._stamp = self._results_stamp()

    def _results_stamp(self) -> tuple[int, ...] | None:
        try:
            status = os.stat(self.folder / paths.RESULTS)
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _load(self) -> None:
        results, automatic, file_digest = results_file.load(self.folder)
        if results["layout"] == OWN_WORK or not results["students"]:
            raise UnusableError(f"{self.folder} holds no class. Run `grader grade` first.")
        stored = results["students"]
        path, warnings = overrides_in_use(self.folder, results["overrides_file"])
        self._overrides_file = path
        self._read_decisions()
        self.heading: Results = {**results, "students": []}
        self.heading["overrides_file"] = stored_name(path, self.folder)
        self.snapshot = snapshot_of(results, file_digest)
        self.numbers = {
            student_id: number for number, student_id in enumerate(results["student_order"], 1)
        }
        if self._stamp is None:  # After the start, `vanished` tells of what goes missing.
            self._marks_at_start = self.snapshot.marks
        self.take_automatic(automatic)
        self.is_published = self.settled.students == stored
        self.file_warnings = warnings
        self.names = ClassNames(each["name"] for each in automatic)

    def take_automatic(self, students: list[StudentResult]) -> None:
        self.automatic = students
        self.labels = labels_of(students)
        self.settler = Settler(students)
        self.settle()

    def belonging(self, student: StudentResult) -> Belonging:
        return Belonging(student, self.overrides)

    def outdated(self, student_id: str) -> list[Override]:
        """The student's rows that were written for other work than counts now."""
        belonging = self.belonging(self.students[student_id])
        return list(filter(belonging.is_outdated, not_overruled(self.rows(student_id))))

    def _read_decisions(self) -> bool:
        """Whether any file has changed. If one cannot be read, nothing changes."""
        places: dict[str | None, Path] = {None: self._overrides_file}
        places.update(marker_files(self.folder))
        if self.marker:
            places.setdefault(self.marker, paths.marker_file(self.folder, self.marker))
        files = {}
        for marker, path in places.items():
            known = self.files.get(marker)
            is_same = known and known.path == path and known.content == content_of(path)
            files[marker] = known if known and is_same else DecisionFile(path, marker)
        if files == self.files:
            return False
        self._note_vanished(files)
        self.files = files
        return True

    def _note_vanished(self, files: dict[str | None, DecisionFile]) -> None:
        """An editor that saves an old copy of a file takes the newer rows with it."""
        for marker, old in self.files.items():
            new = files.get(marker)
            if new is old or not self.may_change(marker) or self._is_from_a_page(marker, new):
                continue
            present = Counter(map(_gist, new.entries.values() if new else ()))
            earlier = [edit.new for edit in self.vanished if edit.marker == marker and edit.new]
            self.vanished = [edit for edit in self.vanished if edit.marker != marker]
            for entry in (*old.entries.values(), *earlier):
                present[_gist(entry)] -= 1
                if present[_gist(entry)] < 0 and not entry.action.startswith(
                    ("#", "format", "saw")
                ):
                    self.vanished.append(RowEdit(marker, None, entry))
                    self.has_lost_decisions = True

    def take_written(self, file: DecisionFile) -> None:
        """It tells other review pages on this folder that what the file lacks went on purpose."""
        self.files[file.marker] = file
        with suppress(UnusableError):
            Cache(self.folder).put(_entry_name(file.marker), digest(file.content))

    def _is_from_a_page(self, marker: str | None, file: DecisionFile | None) -> bool:
        written = Cache(self.folder).get(_entry_name(marker))
        return bool(written == digest(file.content if file else b""))

    def file_of(self, marker: str | None) -> DecisionFile:
        if marker not in self.files:
            self.files[marker] = DecisionFile(paths.marker_file(self.folder, str(marker)), marker)
        return self.files[marker]

    def settle(self) -> None:
        markers = {name: file.overrides for name, file in self.files.items() if name is not None}
        seen = read_seen(self.folder)
        overrides = combined(self.files[None].overrides, markers, stray_files(self.folder), seen)
        self.settled = self.settler.settle(overrides)
        # At once, since the next key may pick another file.
        self._seen_warnings += remember(self.folder, self.settled.first_seen, seen)
        self.overrides = overrides._replace(seen=seen | self.settled.first_seen)
        self.students = {student["id"]: student for student in self.settled.students}
        if self._marks_at_start:
            self.lost = losses(self._marks_at_start, marks_of(self.settled.students))
            if not self.lost:
                self._marks_at_start = {}
        self.edition += 1
        self.is_published = False

    def concerns(self, student: StudentResult) -> list[Concern]:
        """Every page counts the whole class's, and a decision changes only a few."""
        known = self._concerns.get(student["id"])
        if known is None or known[0] is not student:
            known = self._concerns[student["id"]] = student, concerns_of(student)
        return known[1]

    def problems_to_mark(self, student: StudentResult) -> list[str]:
        concerns = self.concerns(student)
        return [key for each in concerns if each.kind == "manual" for key in each.problems]

    def rows(self, student_id: str) -> list[Override]:
        return self.settler.rows.get(student_id, [])

    def entry(self, marker: str | None, line: int) -> TypedRow:
        return self.files[marker].entries[line]

    def may_change(self, marker: str | None) -> bool:
        """An assistant writes to their own file only."""
        return self.marker in (None, marker)

    @property
    def share(self) -> list[StudentResult]:
        number, of = self.part
        return [s for s in self.settled.students if (self.numbers[s["id"]] - number) % of == 0]

    @property
    def warnings(self) -> list[str]:
        found = self.lost, self.file_warnings, self.settled.warnings, self._seen_warnings
        warnings = (*self.heading["run_warnings"], *(each for some in found for each in some))
        return list(dict.fromkeys(warnings))


def _entry_name(marker: str | None) -> str:
    return f"written-{digest(marker)[:12]}"


def _gist(entry: TypedRow) -> tuple[str, ...]:
    """What stays the same when a row is edited, switched off, or saved by a spreadsheet."""
    return tuple(loose_id(cell.lstrip("# ")) for cell in entry[:3])
