"""What a call has made of its arguments by the time that it returns."""

from dataclasses import dataclass
from typing import Any

from grader.cases import Check, Compare
from grader.judge.channels.base import Difference, Outcomes, Sides, StepRun
from grader.judge.channels.value import answers_of, cannot_compare
from grader.judge.faults import CHANGED_ARGUMENTS, WRONG_CHANGES
from grader.judge.sameness import Sameness
from grader.results import Grid
from grader.run.observations import Observation
from grader.suite.records import Problem
from grader.values import shortened, shown, untag


def compare(step: StepRun) -> Outcomes:
    problem, _, check, seen, *_ = step
    if seen.after == check.after or seen.stop or problem.compare.arguments == "either":
        return
    actual, expected = seen.after or seen.given or check.given, check.after or check.given
    if actual == expected:
        return
    # What the problem ignores is about answers, so it does not excuse a change that is unasked.
    compare = problem.compare if check.after else Compare()
    left, wanted, unknowns = untag(actual), untag(expected), []
    is_whole = isinstance(left, list) and len(left) == len(wanted)
    for ours, theirs in zip(left, wanted, strict=True) if is_whole else [(left, wanted)]:
        sameness = Sameness(compare, in_any_sequence=problem.kind.only_prints_arguments)
        is_same, unknown = sameness.of(ours, theirs)
        if not (is_same or unknown):
            yield ArgumentsDifference(step, (WRONG_CHANGES if check.after else CHANGED_ARGUMENTS,))
            return
        unknowns += [cannot_compare(step, unknown)] * bool(unknown)
    yield from unknowns


@dataclass(frozen=True)
class ArgumentsDifference(Difference):
    kind = "changed_arguments"

    @property
    def title(self) -> str:
        is_unasked = self.step.is_statement and not self.step.check.after
        return "Changes what it was given" if is_unasked else "The arguments are left wrong"

    def sentence(self) -> str:
        problem, _, check, seen, *_ = self.step
        actual = answers_of(problem, check, seen)[1]
        gave = "gave" if self.step.is_statement else "returned"
        fault = _wrong_cell(problem, check, seen)
        return f"{self.step.subject} {gave} {actual}, which is right, but {fault}."

    def sides(self) -> Sides:
        """The answers agree, so the difference has to show in the arguments."""
        problem, _, check, seen, *_ = self.step
        names = problem.kind.parameters
        if self.step.is_statement:
            names = ("the argument",) * len(check.args)
        expected, actual = answers_of(problem, check, seen)
        wanted, left = afterwards(check, seen)
        if not isinstance(left, list):
            return Sides(f"{expected}\n{shown(wanted)}", f"{actual}\n{shown(left)}")
        for name, right, wrong in zip(names, wanted, left, strict=False):
            if right != wrong:
                expected += f"\nand {name} left as {shown(right)}"
                actual += f"\nand {name} left as {shown(wrong)}"
        return Sides(expected, actual)


def afterwards(call: Check, observation: Observation) -> tuple[Any, Any]:
    return tuple(untag(after) if after else call.args for after in (call.after, observation.after))  # type: ignore[return-value]


def as_grid(args: Any, problem: Problem) -> Grid | None:
    """The grid among these arguments, in whatever state a student's program has left it."""
    if problem.grid is None or not isinstance(args, list) or len(args) <= problem.grid.argument:
        return None
    rows = args[problem.grid.argument]
    if not isinstance(rows, list):
        return None
    return [
        [shortened(c, 12) if isinstance(c, str) else shown(c, 12) for c in row[:30]]
        if isinstance(row, list)
        else [shown(row, 40)]
        for row in rows[:30]
    ]


def _wrong_cell(problem: Problem, call: Check, observation: Observation) -> str:
    expected, actual = (as_grid(args, problem) for args in afterwards(call, observation))
    rows = (
        afterwards(call, observation)[1][problem.grid.argument] if problem.grid and actual else []
    )
    for row, (wanted, left) in enumerate(zip(expected or (), actual or (), strict=False)):
        if len(wanted) != len(left) or not isinstance(rows[row], list):
            return f"afterwards row {row} is no longer a list of {len(wanted)} cells"
        for column, (a, b) in enumerate(zip(wanted, left, strict=True)):
            if a != b:
                return f"afterwards row {row}, column {column} holds {b!r} where {a!r} belongs"
    return "it did not leave its arguments as it should"
