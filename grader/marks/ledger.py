"""One student's final mark, worked out step by step in exact fractions."""

from collections.abc import Sequence
from fractions import Fraction

from grader.marks.late import extension_text, lateness, points_text
from grader.marks.records import Amount, Override, Overrides
from grader.results import Adjustment, ProblemResult, StudentResult, rounded
from grader.sheets import loose_id, number_text


class Ledger:
    """Applies a student's rows. The order of the steps is fixed; that of the rows is free."""

    def __init__(self, student: StudentResult, rows: Sequence[Override], overrides: Overrides):
        self._student = student
        # A row for everyone comes first, so that a student's own row has the last word.
        self._rows = sorted(rows, key=lambda row: row.student is not None)
        self._overrides = overrides
        self._adjustments: list[Adjustment] = []
        self.warnings: list[str] = []

    def settle(self) -> StudentResult:
        problems: list[ProblemResult] = []
        total: Fraction | None = Fraction()
        for problem in self._student["problems"]:
            mark = self._problem_mark(problem)
            total = None if total is None or mark is None else total + mark
            problems.append({**problem, "score": _shown(mark, problem)})
        total = self._set_and_adjust(total, None)
        total = self._charge_lateness(total)
        if not self._adjustments:
            return self._student
        return {
            **self._student,
            "score": _shown(total, self._student),
            "problems": problems,
            "adjustments": self._adjustments,
        }

    def _problem_mark(self, problem: ProblemResult) -> Fraction | None:
        mark = None if problem["exact_score"] is None else Fraction(problem["exact_score"])
        if pick := self._last("pick", problem):
            self._note_pick(pick, problem)
        accept = self._last("accept", problem) or self._last("accept", None)
        provisional = problem["exact_provisional_score"]
        if accept and provisional is not None and not self._last("set", problem):
            text = f"The provisional score, {_out_of(Fraction(provisional), problem)}, counts."
            mark = self._record(accept, problem, text, mark, Fraction(provisional))
        return self._set_and_adjust(mark, problem)

    def _note_pick(self, row: Override, problem: ProblemResult) -> None:
        picked = loose_id(str(row.value))
        graded = loose_id(problem["file"] or "")
        if f"/{graded}".endswith(f"/{picked}"):
            self._record(row, problem, f"Your instructor chose {problem['file']} for grading.")
        else:
            self._warn(
                row,
                f'"{row.value}" was not graded for {problem["id"]}. Write the id as '
                f"{self._student['id']}, and the file's name as the class page shows it.",
            )

    def _set_and_adjust(
        self, mark: Fraction | None, problem: ProblemResult | None
    ) -> Fraction | None:
        """The steps that a problem's mark and the total (`problem` is None) have in common."""
        whole = problem or self._student
        maximum = exact_maximum(whole)
        changes = []
        if row := self._last("set", problem):
            new = _points(row, maximum)
            text = f"{'The mark' if problem else 'The total'} was set to {_out_of(new, whole)}."
            mark = self._record(row, problem, text, mark, new)
            changes.append(row)
        # Additions come first, so that stopping at 0 does not depend on the rows' order.
        for row in sorted(self._all("adjust", problem), key=lambda row: _points(row, maximum) < 0):
            points = _points(row, maximum)
            text = f"{points_text(abs(points))} {'taken off' if points < 0 else 'added'}."
            mark = self._add(row, problem, text, mark, points)
            changes.append(row)
        if changes and mark is not None and mark > maximum:
            self._warn(
                changes[-1],
                f"{self._student['id']} now has {_out_of(mark, whole)}, above the maximum.",
            )
        for row in self._all("comment", problem):
            self._record(row, problem, "")
        return mark

    def _charge_lateness(self, total: Fraction | None) -> Fraction | None:
        if extension := self._last("extend", None):
            self._record(extension, None, extension_text(extension))
        policy = self._overrides.late_policy
        late = policy and lateness(self._student, policy, extension, exact_maximum(self._student))
        if not late:
            return total
        row = Override(0, "late", None, None, None, "")
        if self._last("set", None):
            self._record(row, None, f"{late.circumstances} The total that was set stands.")
            return total
        return self._add(row, None, f"{late.circumstances} {late.rule}", total, -late.cost)

    def _add(
        self,
        row: Override,
        problem: ProblemResult | None,
        text: str,
        mark: Fraction | None,
        points: Fraction,
    ) -> Fraction | None:
        if mark is None:
            return self._record(row, problem, f"{text} This will count once there is a mark.")
        if mark + points < 0:
            text += " A mark never goes below 0."
        return self._record(row, problem, text, mark, max(mark + points, Fraction()))

    def _record(
        self,
        row: Override,
        problem: ProblemResult | None,
        text: str,
        before: Fraction | None = None,
        after: Fraction | None = None,
    ) -> Fraction | None:
        """Note a step for the student to read, and return the mark after it."""
        change = None if before is None or after is None else float(round(after - before, 2))
        self._adjustments.append(
            {
                "kind": row.action,
                "problem": problem["id"] if problem else None,
                "points": change,
                "text": f"{text} {row.comment}".strip(),
            }
        )
        return after

    def _all(self, action: str, problem: ProblemResult | None) -> list[Override]:
        problem_id = problem["id"] if problem else None
        return [row for row in self._rows if (row.action, row.problem) == (action, problem_id)]

    def _last(self, action: str, problem: ProblemResult | None) -> Override | None:
        return next(reversed(self._all(action, problem)), None)

    def _warn(self, row: Override, message: str) -> None:
        self.warnings.append(f"{self._overrides.place(row)}: {message}")


def exact_maximum(whole: ProblemResult | StudentResult) -> Fraction:
    # Through its decimal spelling, so that 0.1 is a tenth.
    return Fraction(str(whole["max_score"]))


def _points(row: Override, maximum: Fraction) -> Fraction:
    assert isinstance(row.value, Amount)
    return row.value.points(maximum)


def _shown(mark: Fraction | None, whole: ProblemResult | StudentResult) -> float | None:
    return None if mark is None else rounded(mark, exact_maximum(whole))


def _out_of(mark: Fraction, whole: ProblemResult | StudentResult) -> str:
    maximum = exact_maximum(whole)
    return f"{number_text(rounded(mark, maximum))} out of {number_text(maximum)}"
