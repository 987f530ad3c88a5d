"""One student's final mark, worked out step by step in exact fractions."""

from collections.abc import Sequence
from fractions import Fraction

from grader.marks.attempts import best_attempt
from grader.marks.automatic import (
    exact_maximum,
    exact_score,
    find_matching,
    is_named,
    lines_of,
    manual_rows,
    shown,
    with_picks,
)
from grader.marks.belonging import Belonging
from grader.marks.late import Deadline, extension_text, points_text
from grader.marks.records import Amount, Override, Overrides
from grader.results import (
    Adjustment,
    Clash,
    ProblemResult,
    RubricRow,
    StudentResult,
    is_forfeit,
    rounded,
)
from grader.sheets import number_text
from grader.values import shortened


class Ledger:
    """Applies a student's rows. The order of the steps is fixed; that of the rows is free."""

    def __init__(
        self,
        student: StudentResult,
        rows: Sequence[Override],
        clashes: Sequence[Clash],
        overrides: Overrides,
    ):
        self._deadline, picks = Deadline(student, rows, overrides.late_policy), picks_in(rows)
        self._student = with_picks(student, picks) if picks else best_attempt(self._deadline)
        self.belonging = Belonging(self._student, overrides)
        self._slip_days_spent = 0
        # A row for everyone comes first, so that a student's own row has the last word.
        self._rows = sorted(rows, key=lambda row: (row.student is not None, bool(row.problem)))
        self._clashes = clashes
        self._overrides = overrides
        self._adjustments: list[Adjustment] = []
        self.warnings: list[str] = []

    def settle(self) -> StudentResult:
        problems = [problem.copy() for problem in self._student["problems"]]
        total: Fraction | None = Fraction()
        for problem in problems:
            mark = self._problem_mark(problem)
            total = None if total is None or mark is None else total + mark
            problem["score"] = shown(mark, problem)
        self._check_accepts(problems)
        total = self._charge_lateness(self._set_and_adjust(total, None))
        return {
            **self._student,
            "score": None if self._clashes else shown(total, self._student),
            "problems": problems,
            "adjustments": self._adjustments,
            "slip_days_spent": self._slip_days_spent,
            "clashes": list(self._clashes),
        }

    def _problem_mark(self, problem: ProblemResult) -> Fraction | None:
        """It also notes in `problem` what was decided."""
        if pick := self._last("pick", problem):
            self._note_pick(pick, problem)
        mark = exact_score(problem)
        if self._last("set", problem):
            problem["decision"] = "set"
        else:
            mark = self._accept_or_decline(problem, mark)
            if self._last("set", None):
                problem["decision"] = "total"
        mark = self._set_and_adjust(self._mark_by_hand(problem, mark), problem)
        return None if any(each["problem"] == problem["id"] for each in self._clashes) else mark

    def _note_pick(self, row: Override, problem: ProblemResult) -> None:
        if is_named(problem["file"], str(row.value)):
            self._record(row, problem, f"Your instructor chose {problem['file']} for grading.")
        else:
            self._warn(
                row,
                f'"{row.value}" was not graded for {problem["id"]}. Write the file\'s name as the '
                "class page shows it, and run `grader grade` again.",
            )

    def _accept_or_decline(self, problem: ProblemResult, mark: Fraction | None) -> Fraction | None:
        rows = [
            row
            for row in self._rows
            if row.action in ("accept", "decline") and row.problem in (None, problem["id"])
        ]
        provisional = problem["exact_provisional_score"]
        # Forgiving everyone's syntax errors must not let a banned function through.
        rows = [row for row in rows if row.student is not None or not is_forfeit(problem)]
        if not rows:
            return mark
        row = rows[-1]
        if row.action == "decline" and self._is_open_to(problem, row):
            problem["decision"] = "decline"
            self._record(row, problem, "The work is marked as it was handed in.")
        elif row.action == "accept" and provisional is not None:
            problem["decision"] = "accept"
            text = f"The provisional score, {_out_of(Fraction(provisional), problem)}, counts."
            return self._record(row, problem, text, mark, Fraction(provisional))
        return mark

    def _check_accepts(self, problems: Sequence[ProblemResult]) -> None:
        for row in self._rows:
            if row.action not in ("accept", "decline") or row.student is None:
                continue
            about = [problem for problem in problems if row.problem in (None, problem["id"])]
            if not any(self._is_open_to(problem, row) for problem in about):
                message = f"has no provisional score to {row.action} here. The row was ignored."
                self._warn(row, f"{self._student['id']} {message}")

    def _is_open_to(self, problem: ProblemResult, row: Override) -> bool:
        """Whether an "accept" or a "decline" has anything to decide."""
        # Declining also says that none of the student's other files answers a missing problem.
        if row.action == "decline" and problem["status"] == "missing":
            return bool(row.problem or self._student["candidates"].get(problem["id"]))
        return problem["exact_provisional_score"] is not None

    def _mark_by_hand(self, problem: ProblemResult, mark: Fraction | None) -> Fraction | None:
        rows = {row.item: row for row in self._all("mark", problem)}
        if not manual_rows(problem):
            for row in rows.values():
                if row.student is not None:
                    message = f"has no work to mark for {problem['id']}. The row was ignored."
                    self._warn(row, f"{self._student['id']} {message}")
            return mark
        problem["rubric"] = [item.copy() for item in problem["rubric"]]
        is_replaced = problem["decision"] in ("set", "total")
        for item in manual_rows(problem):
            if item["id"] in rows:
                points = self._mark_item(rows[item["id"]], problem, item)
                mark = None if mark is None else mark + points
            else:
                item["how"] = (
                    "Not marked on its own: your instructor set the mark."
                    if is_replaced
                    else "Your instructor has not marked this yet."
                )
                mark = None
        # An item's maximum is rounded, so full marks for all can miss the problem's by a hair.
        is_full = all(
            item["score"] == item["max_score"] and item["passed"] == item["total"]
            for item in problem["rubric"]
        )
        maximum = exact_maximum(problem)
        if is_full and mark is not None and abs(maximum - mark) <= Fraction(len(rows), 200):
            return maximum
        return mark

    def _mark_item(self, row: Override, problem: ProblemResult, item: RubricRow) -> Fraction:
        maximum = exact_maximum(item)
        points = _points(row, maximum)
        item |= {"score": rounded(points, maximum), "marked": True}
        when = ", before this work changed" if self.belonging.is_outdated(row) else ""
        item["how"] = f"Marked by your instructor{when}."
        given = _out_of(points, item)
        self._record(row, problem, f"{item['title']}: {given}.", Fraction(), points)
        if points > maximum:
            self._warn(row, f"{given} is above the maximum for {problem['id']} {item['id']}.")
        return points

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
        if extension := self._deadline.extension:
            self._record(extension, None, extension_text(extension))
        late = self._deadline.lateness(self._student)
        if not late:
            return total
        row = Override(0, "late", None, None, None, "")
        picks = picks_in(self._rows)
        if picks and self._student["candidates"] and not find_matching(self._student, picks):
            self._warn(
                next(each for each in self._rows if each.action == "pick"),
                f"{self._student['id']} is late by their newest file, which may not be the one "
                "picked. Run `grader grade` again.",
            )
        if self._last("set", None):
            self._record(row, None, f"{late.circumstances} The total that was set stands.")
            return total
        self._slip_days_spent = late.slip_days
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
        adjustment: Adjustment = {
            "kind": row.action,
            "problem": problem["id"] if problem else None,
            "points": change,
            "text": f"{text} {row.comment}".strip(),
            "line": None,
            "is_outdated": self.belonging.is_outdated(row),
        }
        if adjustment["is_outdated"]:
            adjustment["text"] += " (This was decided before the work changed.)"
            self._warn(
                row,
                f"the submission of {self._student['id']} has changed since this "
                f'"{row.action}" was written, or another file was picked, and the row stands. '
                "Remove it, or confirm it on the review page or by changing its value or comment.",
            )
        if problem and row.code_line:
            self._put_at_its_line(adjustment, row, problem, row.code_line.module)
        self._adjustments.append(adjustment)
        return after

    def _put_at_its_line(
        self, adjustment: Adjustment, row: Override, problem: ProblemResult, module: str | None
    ) -> None:
        line = self.belonging.line(row)
        if line and module:  # A student's page does not list their modules.
            code = shortened(lines_of(problem, module)[line - 1].strip(), 80)
            adjustment["text"] = f"In {module}, line {line} ({code}): {adjustment['text']}"
        elif line:
            adjustment["line"] = line
        elif self.belonging.is_as_made(row):
            message = f"has no such line in {problem['id']}, so the comment stands on none."
            self._warn(row, f"{self._student['id']} {message}")

    def _all(self, action: str, problem: ProblemResult | None) -> list[Override]:
        problem_id = problem["id"] if problem else None
        return [row for row in self._rows if (row.action, row.problem) == (action, problem_id)]

    def _last(self, action: str, problem: ProblemResult | None) -> Override | None:
        return next(reversed(self._all(action, problem)), None)

    def _warn(self, row: Override, message: str) -> None:
        self.warnings.append(f"{self._overrides.place(row)}: {message}")


def picks_in(rows: Sequence[Override]) -> dict[str, str]:
    return {str(row.problem): str(row.value) for row in rows if row.action == "pick"}


def _points(row: Override, maximum: Fraction) -> Fraction:
    assert isinstance(row.value, Amount)
    return row.value.points(maximum)


def _out_of(mark: Fraction, whole: ProblemResult | StudentResult | RubricRow) -> str:
    maximum = exact_maximum(whole)
    return f"{number_text(rounded(mark, maximum))} out of {number_text(maximum)}"
