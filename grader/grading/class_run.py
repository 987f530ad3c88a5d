"""The steps of `grader grade`: choose the students, grade them, and settle their marks."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.assignment.bundle import shipped_root
from grader.errors import UnusableError
from grader.grading.grade import Graded, Settings, grade
from grader.grading.picks import with_candidates, with_picks_graded
from grader.grading.selection import Selection, select_changed, select_named
from grader.grading.students import report_paths, weakest
from grader.intake.records import Intake
from grader.intake.whole_class import read_class
from grader.kinds.loading import Assignment
from grader.marks.late import require_penalty
from grader.marks.records import Overrides
from grader.marks.settling import Settler
from grader.marks.template import write_template
from grader.results import OWN_WORK, Origin, OtherSource, Results
from grader.store import claiming, paths, results_file
from grader.store.decisions import overrides_in_use, read_decisions, stored_name
from grader.store.locking import locked
from grader.store.pages import write_starters
from grader.store.publishing import (
    Published,
    Snapshot,
    settle_and_publish,
    snapshot_in,
    snapshot_of,
)


class ClassRun:
    def __init__(
        self, assignment: Assignment, source: Path, out: Path, overrides_file: Path | None
    ) -> None:
        self.assignment, self.source, self.out = assignment, source, out
        self._earlier: Results | None = None  # the class's automatic results, if it has any
        self.before = Snapshot()
        with suppress(UnusableError):  # Grading again mends results that are damaged.
            stored = results_file.load(out)
            self.before = snapshot_of(stored.results, stored.digest)
            if stored.results["layout"] != OWN_WORK:
                self._earlier = stored.results | {"students": stored.automatic}
        self.overrides_file, self._warnings = (
            (overrides_file, [])
            if overrides_file
            else overrides_in_use(out, self._earlier["overrides_file"] if self._earlier else None)
        )
        # A mistake in the decisions stops the run before any grading.
        earlier = self._earlier["students"] if self._earlier else []
        require_penalty(self._decisions(), any(each["terms"] for each in earlier))
        self.private = [out, *assignment.bundle.folders()]
        self.intake = self._read(source, self.private)
        claiming.claim(out, assignment.suite.name, own_work=False)

    def _decisions(self) -> Overrides:
        return read_decisions(self.out, stored_name(self.overrides_file, self.out))

    def _read(self, source: Path, skip: Sequence[Path]) -> Intake:
        return read_class(source, self.assignment.suite.wanted, {}, skip)

    def select(self, changed_since: str | None, named: Sequence[str]) -> Selection:
        everyone, earlier = self.intake.submissions, self._earlier
        self._earlier = earlier and earlier | {"students": []}  # They take much room.
        if not named and changed_since is None:
            return Selection(everyone)
        if not self.before.digest and (self.out / paths.RESULTS).exists():
            results_file.load(self.out)  # This says why the others' results cannot be kept.
        if changed_since is None:
            return select_named(everyone, named, earlier)
        from grader.intake.history import class_at

        before = class_at(changed_since, self.source, self.private, self._read)
        selection = select_changed(everyone, before or (), earlier, self._decisions())
        if before is None and changed_since.strip("0"):
            warning = (
                f"The commit {changed_since} is not in this repository, as happens after a force "
                "push or in a shallow clone, so everyone was graded."
            )
            return selection._replace(warnings=[warning, *selection.warnings])
        return selection

    def grade(
        self, selection: Selection, settings: Settings, advance: Callable[[int], None]
    ) -> Graded:
        """The automatic results, kept records included."""
        assignment, earlier = self.assignment, self._earlier
        layout = earlier["layout"] if earlier and selection.kept else self.intake.layout
        kept = [problem for student in selection.kept for problem in student["problems"]]
        settings = settings._replace(layout=layout, classmates=kept)
        results, from_the_cache = grade(assignment, selection.to_grade, settings, advance)
        students = with_candidates(assignment, results["students"], selection.to_grade, settings)
        students += selection.kept
        students.sort(key=lambda student: student["id"])
        picks = Settler(students).picks_to_grade(self._decisions())
        students = with_picks_graded(
            assignment, students, picks, self.source, self.private, settings
        )
        ids = {each.id for each in self.intake.submissions} | {each["id"] for each in students}
        reports = report_paths(sorted(ids))
        other_sources, replaced = self._other_sources(selection)
        kept_containment = [earlier["containment"]] if earlier and selection.kept else []
        results |= {
            "containment": weakest([results["containment"], *kept_containment]),
            "overrides_file": stored_name(self.overrides_file, self.out),
            "origin": self._origin(settings, selection),
            "other_sources": other_sources,
            "student_order": _in_order(ids, earlier["student_order"] if earlier else []),
            "students": [each | {"report": reports[each["id"]]} for each in students],
            "run_warnings": [
                *self.intake.warnings,
                *selection.warnings,
                *self._mixed_editions(selection),
                *replaced,
            ],
        }
        return Graded(results, from_the_cache)

    def publish(
        self, automatic: Results, selection: Selection, jobs: int, reuse: bool
    ) -> Published:
        """The folder is read again, as someone may have been reviewing all through the run."""
        write_starters(self.out, dict(self._starters()))
        with locked(self.out, "results"):
            self.before = snapshot_in(self.out, self.before)
            left_out = [each.id for each in selection.left_out]
            published = settle_and_publish(
                self.out,
                automatic,
                self.before,
                self._warnings,
                left_out=left_out,
                jobs=jobs,
                reuse_pages=reuse,
            )
        write_template(self.overrides_file)
        return published

    def _starters(self) -> Iterator[tuple[str, bytes]]:
        """With the supplied modules, since they are no student's own work either."""
        for problem in self.assignment.spec.problems:
            yield f"{problem.id}/{problem.file_name}", self.assignment.starter(problem.id).encode()
            for name, content in problem.supplied:
                if name.endswith(".py"):
                    yield f"{problem.id}/{name}", content

    def _class_source(self, selection: Selection) -> str:
        """A run that keeps some students leaves the class's download as it was."""
        origin = self._earlier["origin"] if self._earlier and selection.kept else None
        is_there = origin and Path(origin["source"]).exists()
        return origin["source"] if origin and is_there else str(self.source.resolve())

    def _other_sources(self, selection: Selection) -> tuple[dict[str, OtherSource], list[str]]:
        """Whose work is not the download's, and a warning for each whose has just been replaced."""
        known = dict(self._earlier["other_sources"]) if self._earlier else {}
        source, warnings = str(self.source.resolve()), []
        is_the_download = source == self._class_source(selection)
        for each in selection.to_grade:
            last = known.pop(each.id, None)
            if not is_the_download:
                known[each.id] = {"source": source, "fingerprint": each.fingerprint}
            if last and last["source"] != source and last["fingerprint"] != each.fingerprint:
                warnings.append(
                    f"The last mark of {each.id} was for the work in {last['source']}, and "
                    "this one is for other work. To go back, grade that again with "
                    f"--student {each.id}."
                )
        return known, warnings

    def _origin(self, settings: Settings, selection: Selection) -> Origin:
        path = self.assignment.bundle.folders()[0].resolve()
        is_shipped = path.parent == shipped_root() / "testcases"
        return {
            "assignment": path.name if is_shipped else str(path),
            "assignment_digest": self.assignment.suite.digest,
            "source": self._class_source(selection),
            "portable": settings.sandbox.portable,
        }

    def _mixed_editions(self, selection: Selection) -> list[str]:
        origin = self._earlier["origin"] if self._earlier and selection.kept else None
        if not self._earlier or not origin:
            return []
        warning = (
            "The assignment has changed since some of these students were graded. "
            "Grade the whole class again, so that everyone is held to the same checks."
        )
        is_mixed = origin["assignment_digest"] != self.assignment.suite.digest
        return [warning] if is_mixed or warning in self._earlier["warnings"] else []


def _in_order(ids: set[str], earlier: list[str]) -> list[str]:
    """Newcomers go last, in an order that says nothing of their names."""
    new = sorted(ids - set(earlier), key=lambda each: hashlib.sha256(ascii(each).encode()).digest())
    return [*earlier, *new]
