"""The steps of `grader grade`: choose the students, grade them, and settle their marks."""

from collections.abc import Callable, Sequence
from pathlib import Path

from grader.assignment.loading import Assignment
from grader.grading import folder
from grader.grading.course import Settings, grade_class
from grader.grading.selection import Selection, select_changed
from grader.grading.students import heading, report_paths, wanted_problems, weakest
from grader.intake import Intake, read_class
from grader.marks import Overrides, apply_overrides
from grader.results import Feedback, Results
from grader.sheets import loose_id


class ClassRun:
    def __init__(
        self, assignment: Assignment, source: Path, out: Path, overrides: Overrides
    ) -> None:
        self.assignment, self.source, self.out, self.overrides = assignment, source, out, overrides
        self.private = [out, *assignment.bundle.folders()]
        self.intake = self._read(source, self.private)
        folder.claim(out, assignment.suite.name, own_work=False)

    def _read(self, source: Path, skip: Sequence[Path]) -> Intake:
        wanted = wanted_problems(self.assignment.suite)
        return read_class(source, wanted, self.overrides.picks, skip)

    def select(self, changed_since: str | None) -> Selection:
        everyone = self.intake.submissions
        if changed_since is None:
            return Selection(everyone)
        from grader.ci.history import class_at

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
        self,
        selection: Selection,
        settings: Settings,
        feedback: Feedback | None,
        advance: Callable[[int], None],
    ) -> tuple[Results, int]:
        """The results, kept records included, and how many problems came from the cache."""
        ids = {submission.id for submission in self.intake.submissions}
        reports = report_paths(sorted(ids | {student["id"] for student in selection.kept}))
        students, containment, reused = grade_class(
            self.assignment, selection.to_grade, reports, settings, advance
        )
        students += [{**student, "report": reports[student["id"]]} for student in selection.kept]
        students.sort(key=lambda student: student["id"])
        containment = weakest([containment, selection.kept_containment])
        results = heading(self.assignment.suite, containment, feedback, self.intake.layout)
        results["students"], warnings = apply_overrides(
            students, self._overrides_for(selection), self.out
        )
        results["warnings"] = [*self.intake.warnings, *selection.warnings, *warnings]
        return results, reused

    def _overrides_for(self, selection: Selection) -> Overrides:
        """A row for someone who is left out must not be reported as matching no one."""
        absent = {loose_id(submission.id) for submission in selection.left_out}
        absent -= {loose_id(submission.id) for submission in selection.to_grade}
        absent -= {loose_id(student["id"]) for student in selection.kept}
        rows = self.overrides.rows
        return self.overrides._replace(
            rows=tuple(r for r in rows if r.student is None or loose_id(r.student) not in absent)
        )
