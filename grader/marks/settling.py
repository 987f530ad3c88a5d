"""A final mark is a pure function of the automatic results and the people's decisions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.marks.automatic import find_matching
from grader.marks.belonging import decision_key
from grader.marks.clashes import clash_of, reconciled
from grader.marks.directory import Directory, Rubric, SavedComments
from grader.marks.late import Deadline, needs_due_time, policy_warnings
from grader.marks.ledger import Ledger, picks_in
from grader.marks.records import LatePolicy, Override, Overrides
from grader.results import StudentResult


class Settled(NamedTuple):
    students: list[StudentResult]
    warnings: list[str]
    first_seen: dict[str, str]  # by key, the version of the work that each new decision is about


class _Remembered(NamedTuple):
    policy: LatePolicy | None
    rows: list[Override]
    versions: dict[str, tuple[str, ...]]  # by key, the work that those were known to be about
    final: StudentResult
    warnings: list[str]

    def holds_for(self, rows: list[Override], files: Overrides) -> bool:
        # A row that has only moved means the same, but a warning names its line.
        is_same = rows == self.rows or (
            not self.warnings and [row[1:] for row in rows] == [row[1:] for row in self.rows]
        )
        versions = (files.versions(key) == known for key, known in self.versions.items())
        return is_same and self.policy == files.late_policy and all(versions)


def settle(automatic: Sequence[StudentResult], overrides: Overrides) -> Settled:
    """It reads no file and changes nothing."""
    return Settler(automatic).settle(overrides)


class Settler:
    """Settles one class again and again, and works out only the marks whose rows have changed."""

    def __init__(self, automatic: Sequence[StudentResult]):
        self.automatic = {each["id"]: each for each in automatic}
        self.directory = Directory((s["id"], s["name"], s["identity"]) for s in automatic)
        self._rubric = Rubric(automatic)
        self._remembered: dict[str, _Remembered] = {}
        # The rows about each student, by id, as they were last settled.
        self.rows: Mapping[str, list[Override]] = {}

    def settle(self, overrides: Overrides) -> Settled:
        settled = Settled([], [], {})
        settled.warnings.extend(
            f'{path} was not read. Save a marker\'s file as "CSV UTF-8", with no subfolder.'
            for path in overrides.stray_files
        )
        self.rows = self._sorted_by_student(overrides, settled)
        own = overrides.late_policy
        deadlines = [Deadline(each, self.rows[key], own) for key, each in self.automatic.items()]
        settled.warnings.extend(policy_warnings(deadlines))
        for student in self.automatic.values():
            settled.students.append(self._final(student, overrides, settled))
        # A row for everyone may draw the same warning for each.
        return settled._replace(warnings=list(dict.fromkeys(settled.warnings)))

    def _final(self, student: StudentResult, files: Overrides, settled: Settled) -> StudentResult:
        rows, last = self.rows[student["id"]], self._remembered.get(student["id"])
        if not (last and last.holds_for(rows, files)):
            counting, clashes, warnings = reconciled(student, rows, files)
            ledger = Ledger(student, counting, list(map(clash_of, clashes)), files)
            final, new = ledger.settle(), ledger.belonging.first_seen(rows)
            settled.first_seen.update(new)
            keys = (decision_key(row, student["id"]) for row in rows)
            versions = {key: (new[key],) if key in new else files.versions(key) for key in keys}
            last = _Remembered(files.late_policy, rows, versions, final, warnings + ledger.warnings)
            self._remembered[student["id"]] = last
        settled.warnings.extend(last.warnings)
        return last.final

    def picks_to_grade(self, overrides: Overrides) -> dict[str, dict[str, str]]:
        """By student and problem, each student's picks that the download was not yet read with."""
        relevant = tuple(row for row in overrides.rows if row.action in ("pick", "overrule"))
        by_student = self._sorted_by_student(overrides._replace(rows=relevant), Settled([], [], {}))
        return {
            student_id: picks
            for student_id, rows in by_student.items()
            if (picks := picks_in(reconciled(self.automatic[student_id], rows, overrides).rows))
            and not find_matching(self.automatic[student_id], picks)
        }

    def _sorted_by_student(
        self, overrides: Overrides, settled: Settled
    ) -> Mapping[str, list[Override]]:
        saved_comments = SavedComments(overrides.saved_comments)
        rows: defaultdict[str, list[Override]] = defaultdict(list)
        for typed in overrides.rows:
            try:
                row = saved_comments.written_out(self._rubric.with_ids(typed))
                ids = (
                    [*self.automatic] if row.student is None else [self.directory.find(row.student)]
                )
                self._check_useful(row, overrides)
            except LookupError as error:
                settled.warnings.append(f"{overrides.place(typed)}: {error} The row was ignored.")
                continue
            for student_id in ids:
                rows[student_id].append(row)
        return rows

    def has_late_policy(self, overrides: Overrides) -> bool:
        of_a_course = (each["terms"]["policy"] for each in self.automatic.values() if each["terms"])
        return bool(overrides.late_policy) or any(of_a_course)

    def _check_useful(self, row: Override, overrides: Overrides) -> None:
        if row.action in ("extend", "received") and not self.has_late_policy(overrides):
            is_timed = needs_due_time(self.automatic.values())
            wanted = '"due" and "penalty" rows' if is_timed else 'a "penalty" row'
            raise LookupError(f"there is no late policy for it to act on. Add {wanted}.")
