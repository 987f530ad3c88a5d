"""The steps of `grader grade`: choose the students, grade them, and settle their marks."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.grading import folder
from grader.grading.grade import Graded, Settings, grade
from grader.grading.selection import Selection, select_changed
from grader.grading.students import report_paths, weakest
from grader.intake import Intake, read_class
from grader.marks import Overrides, changed_submissions, settle
from grader.sheets import loose_id
from grader.suite.loading import Assignment


class ClassRun:
    def __init__(
        self, assignment: Assignment, source: Path, out: Path, overrides: Overrides
    ) -> None:
        self.assignment, self.source, self.out, self.overrides = assignment, source, out, overrides
        self.private = [out, *assignment.bundle.folders()]
        self.intake = self._read(source, self.private)
        folder.claim(out, assignment.suite.name, own_work=False)

    def _read(self, source: Path, skip: Sequence[Path]) -> Intake:
        return read_class(source, self.assignment.suite.wanted, self.overrides.picks, skip)

    def select(self, changed_since: str | None) -> Selection:
        everyone = self.intake.submissions
        if changed_since is None:
            return Selection(everyone)
        from grader.intake.history import class_at

        before = class_at(changed_since, self.source, self.private, self._read)
        selection = select_changed(everyone, before or (), self.out)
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
        """The final results, kept records included."""
        settings = settings._replace(layout=self.intake.layout)
        results, from_the_cache = grade(self.assignment, selection.to_grade, settings, advance)
        students = sorted([*results["students"], *selection.kept], key=lambda each: each["id"])
        ids = {submission.id for submission in self.intake.submissions}
        reports = report_paths(sorted(ids | {student["id"] for student in students}))
        overrides = self._overrides_for(selection)
        settled = settle([each | {"report": reports[each["id"]]} for each in students], overrides)
        path = overrides.path.resolve()
        is_inside = path.is_relative_to(self.out.resolve())
        results |= {
            "containment": weakest([results["containment"], selection.kept_containment]),
            "overrides_file": os.path.relpath(path, self.out.resolve()) if is_inside else str(path),
            "students": settled.students,
            "warnings": [
                *self.assignment.suite.warnings,
                *self.intake.warnings,
                *selection.warnings,
                *settled.warnings,
                *changed_submissions(settled.written_for, overrides, self.out),
            ],
        }
        return Graded(results, from_the_cache)

    def _overrides_for(self, selection: Selection) -> Overrides:
        """A row for someone who is left out must not be reported as matching no one."""
        absent = {loose_id(submission.id) for submission in selection.left_out}
        absent -= {loose_id(submission.id) for submission in selection.to_grade}
        absent -= {loose_id(student["id"]) for student in selection.kept}
        rows = self.overrides.rows
        return self.overrides._replace(
            rows=tuple(r for r in rows if r.student is None or loose_id(r.student) not in absent)
        )
