"""The steps of `grader grade`: choose the students, grade them, and settle their marks."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.assignment.bundle import shipped_root
from grader.grading import folder
from grader.grading.grade import Graded, Settings, grade
from grader.grading.picks import with_candidates, with_picks_graded
from grader.grading.selection import Selection, select_changed, select_named
from grader.grading.students import report_paths, weakest
from grader.intake import Intake, read_class
from grader.marks import Overrides, changed_submissions, read_decisions, settle
from grader.marks.automatic import before_any_decision
from grader.marks.in_use import overrides_in_use, stored_name
from grader.marks.settling import Settler
from grader.results import Origin, Results
from grader.sheets import loose_id
from grader.suite.loading import Assignment


class ClassRun:
    def __init__(
        self, assignment: Assignment, source: Path, out: Path, overrides_file: Path | None
    ) -> None:
        self.assignment, self.source, self.out = assignment, source, out
        self._earlier = folder.class_heading(out)
        self.overrides_file, self._warnings = (
            (overrides_file, [])
            if overrides_file
            else overrides_in_use(out, self._earlier and self._earlier.get("overrides_file"))
        )
        self._decisions()  # A mistake in them stops the run before any grading.
        self.private = [out, *assignment.bundle.folders()]
        self.intake = self._read(source, self.private)
        folder.claim(out, assignment.suite.name, own_work=False)

    def _decisions(self) -> Overrides:
        return read_decisions(self.out, stored_name(self.overrides_file, self.out))

    def _read(self, source: Path, skip: Sequence[Path]) -> Intake:
        return read_class(source, self.assignment.suite.wanted, {}, skip)

    def select(self, changed_since: str | None, named: Sequence[str]) -> Selection:
        everyone = self.intake.submissions
        if named:
            return select_named(everyone, named, self.out)
        if changed_since is None:
            return Selection(everyone)
        from grader.intake.history import class_at

        before = class_at(changed_since, self.source, self.private, self._read)
        selection = select_changed(everyone, before or (), self.out, self._decisions())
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
        students += map(before_any_decision, selection.kept)
        students.sort(key=lambda student: student["id"])
        picks = Settler(students).picks_to_grade(self._decisions())
        students = with_picks_graded(
            assignment, students, picks, self.source, self.private, settings
        )
        ids = {each.id for each in self.intake.submissions} | {each["id"] for each in students}
        reports = report_paths(sorted(ids))
        elsewhere, replaced = self._other_sources(selection)
        results |= {
            "containment": weakest([results["containment"], selection.kept_containment]),
            "overrides_file": stored_name(self.overrides_file, self.out),
            "origin": self._origin(settings, selection),
            "elsewhere": elsewhere,
            "seats": _seated(ids, earlier.get("seats", []) if earlier else []),
            "students": [each | {"report": reports[each["id"]]} for each in students],
            "run_warnings": [
                *assignment.suite.warnings,
                *self.intake.warnings,
                *selection.warnings,
                *self._mixed_editions(selection),
                *replaced,
            ],
        }
        return Graded(results, from_the_cache)

    def settle(self, results: Results, selection: Selection) -> Results:
        """The decisions are read again, as someone may have been reviewing all through the run."""
        overrides = _without_the_left_out(self._decisions(), selection)
        settled = settle(results["students"], overrides)
        warnings = [
            *results["run_warnings"],
            *self._warnings,
            *settled.warnings,
            *changed_submissions(settled.written_for, overrides, self.out),
        ]
        return {**results, "students": settled.students, "warnings": warnings}

    def _class_source(self, selection: Selection) -> str:
        """A run that keeps some students leaves the class's download as it was."""
        origin = self._earlier.get("origin") if self._earlier and selection.kept else None
        is_there = origin and Path(origin["source"]).exists()
        return origin["source"] if origin and is_there else str(self.source.resolve())

    def _other_sources(self, selection: Selection) -> tuple[dict[str, list[str]], list[str]]:
        """Whose work is not the download's, and a warning for each whose has just been replaced."""
        known = dict(self._earlier.get("elsewhere", {})) if self._earlier else {}
        source, warnings = str(self.source.resolve()), []
        is_the_download = source == self._class_source(selection)
        for each in selection.to_grade:
            other, fingerprint = known.pop(each.id, (source, ""))
            if not is_the_download:
                known[each.id] = [source, each.fingerprint]
            if other != source and fingerprint != each.fingerprint:
                warnings.append(
                    f"The last mark of {each.id} was for the work in {other}, and this one is for "
                    f"other work. To go back, grade that again with --student {each.id}."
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
        origin = self._earlier.get("origin") if self._earlier and selection.kept else None
        if not self._earlier or not origin:
            return []
        warning = (
            "The assignment has changed since some of these students were graded. "
            "Grade the whole class again, so that everyone is held to the same checks."
        )
        is_mixed = origin["assignment_digest"] != self.assignment.suite.digest
        return [warning] if is_mixed or warning in self._earlier["warnings"] else []


def _seated(ids: set[str], earlier: list[str]) -> list[str]:
    """Newcomers go last, in an order that says nothing of their names."""
    new = sorted(ids - set(earlier), key=lambda each: hashlib.sha256(ascii(each).encode()).digest())
    return [*earlier, *new]


def _without_the_left_out(overrides: Overrides, selection: Selection) -> Overrides:
    """A row for someone who is left out must not be reported as matching no one."""
    absent = {loose_id(submission.id) for submission in selection.left_out}
    absent -= {loose_id(submission.id) for submission in selection.to_grade}
    absent -= {loose_id(student["id"]) for student in selection.kept}
    rows = (r for r in overrides.rows if r.student is None or loose_id(r.student) not in absent)
    return overrides._replace(rows=tuple(rows))
