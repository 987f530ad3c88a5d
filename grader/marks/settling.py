"""A final mark is a pure function of the automatic results and the people's decisions."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.marks.late import policy_warnings
from grader.marks.ledger import Ledger, exact_maximum
from grader.marks.records import Override, Overrides
from grader.results import ProblemResult, StudentResult, rounded
from grader.sheets import loose_id


class Settled(NamedTuple):
    students: list[StudentResult]
    warnings: list[str]
    written_for: list[tuple[Override, StudentResult]]  # each row that is about one submission


def settle(automatic: Sequence[StudentResult], overrides: Overrides) -> Settled:
    """It reads no file and changes nothing. Decisions made on the results before are dropped."""
    students = list(map(_before_any_decision, automatic))
    warnings = []
    directory = _Directory(students)
    rows_by_id: defaultdict[str, list[Override]] = defaultdict(list)
    written_for = []
    for typed in overrides.rows:
        try:
            row = _with_problem_id(typed, students)
            targets = students if row.student is None else [directory.find(row.student)]
            _check_useful(row, targets, overrides)
        except LookupError as error:
            warnings.append(f"{overrides.place(typed)}: {error} The row was ignored.")
            continue
        for student in targets:
            warnings += _clashes(row, rows_by_id[student["id"]], overrides)
            rows_by_id[student["id"]].append(row)
        # New work is what an extension is for.
        if row.student is not None and row.action != "extend":
            written_for.append((row, targets[0]))
    if overrides.late_policy:
        warnings += policy_warnings(overrides.late_policy, students)

    final = []
    for student in students:
        ledger = Ledger(student, rows_by_id[student["id"]], overrides)
        final.append(ledger.settle())
        warnings += ledger.warnings
    return Settled(final, warnings, written_for)


def _before_any_decision(student: StudentResult) -> StudentResult:
    if not student["adjustments"]:
        return student
    problems: list[ProblemResult] = []
    for problem in student["problems"]:
        exact = problem["exact_score"]
        score = None if exact is None else rounded(Fraction(exact), exact_maximum(problem))
        problems.append(problem | {"score": score})
    return {**student, "problems": problems, "score": student["automatic_score"], "adjustments": []}


class _Directory:
    """Finds a student by id, else by the id as a spreadsheet leaves it, else by a login or name."""

    def __init__(self, students: Sequence[StudentResult]):
        self._by_id = {student["id"]: student for student in students}
        self._by_loose_id: defaultdict[str, list[str]] = defaultdict(list)
        self._by_alias: defaultdict[str, list[str]] = defaultdict(list)
        for student in students:
            self._by_loose_id[loose_id(student["id"])].append(student["id"])
            logins = (student["identity"].get(key, "") for key in ("username", "sid", "email"))
            for alias in {loose_id(alias) for alias in (student["name"], *logins) if alias}:
                self._by_alias[alias].append(student["id"])

    def find(self, typed: str) -> StudentResult:
        if typed in self._by_id:
            return self._by_id[typed]
        ids = self._by_loose_id.get(loose_id(typed)) or self._by_alias.get(loose_id(typed))
        if not ids:
            raise LookupError(f'"{typed}" matches no one. Use an id from the class page.')
        if len(ids) > 1:
            raise LookupError(f'"{typed}" could be {" or ".join(ids)}. Use one of these ids.')
        return self._by_id[ids[0]]


def _with_problem_id(row: Override, students: Sequence[StudentResult]) -> Override:
    if row.problem is None or not students:
        return row
    known = [problem["id"] for problem in students[0]["problems"]]
    for problem_id in (row.problem, *known):
        if problem_id in known and problem_id.casefold() == row.problem.casefold():
            return row._replace(problem=problem_id)
    raise LookupError(f'there is no problem "{row.problem}". Use one of: {", ".join(known)}.')


def _check_useful(row: Override, targets: Sequence[StudentResult], overrides: Overrides) -> None:
    if row.action == "extend" and overrides.late_policy is None:
        raise LookupError('there is no late policy to extend. Add "due" and "penalty" rows.')
    if row.action == "accept" and row.student is not None:
        (student,) = targets
        problems = [each for each in student["problems"] if row.problem in (None, each["id"])]
        if all(problem["exact_provisional_score"] is None for problem in problems):
            raise LookupError(f"{student['id']} has no provisional score to accept here.")


def _clashes(row: Override, earlier: Sequence[Override], overrides: Overrides) -> list[str]:
    """Two spellings of one student get past the reader's own check."""
    if row.student is None or row.action not in ("set", "pick", "extend"):
        return []
    return [
        f"{overrides.place(row)}: this row replaces the one on line {other.line}, "
        "which is for the same student. Keep one of them."
        for other in earlier
        if other.student is not None and (other.action, other.problem) == (row.action, row.problem)
    ]
