"""A verdict as an example that a student can look at, run and step through."""

from collections.abc import Sequence
from typing import Any

from grader.assignment.suite import Call, Problem
from grader.explain.inquiry import Inquiry
from grader.judge import verdicts as faults
from grader.judge.verdicts import Verdict
from grader.results import Example, Grid, Picture, Replay, Step
from grader.run.outcomes import Outcome
from grader.values import as_json, shortened, shown, untag

MOST_STEPS = 150
MOST_OUTPUT = 3000
_NO_ANSWER = {
    "timeout": "no answer within the time limit",
    "memory": "no answer: it ran out of memory",
    "output_limit": "no answer: it printed too much",
    "exited_early": "no answer: the program ended",
    "died": "no answer: the program ended",
}


def call_text(problem: Problem, call: Call) -> str:
    return f"{problem.function}({', '.join(shown(arg, 3000) for arg in call.args)})"


def answer_text(problem: Problem, tagged: str) -> str:
    return shown(untag(tagged), key_order=problem.key_order)


def _actual_text(problem: Problem, outcome: Outcome) -> str:
    if outcome.stop in _NO_ANSWER:
        return _NO_ANSWER[outcome.stop]
    if outcome.stop:
        return outcome.error.type_name if outcome.error else "no answer"
    return answer_text(problem, outcome.value)


def _as_grid(args: Any, problem: Problem) -> Grid | None:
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


def _left_wrong(verdict: Verdict) -> bool:
    return bool(
        {faults.WRONG_CHANGES, faults.CHANGED_ARGUMENTS} & {*verdict.faults, *verdict.notes}
    )


def _afterwards(call: Call, outcome: Outcome) -> tuple[Any, Any]:
    return tuple(untag(after) if after else call.args for after in (call.after, outcome.after))  # type: ignore[return-value]


def _picture(inquiry: Inquiry, call: Call, verdict: Verdict) -> Picture | None:
    problem, guide, outcome = inquiry.problem, inquiry.guide, verdict.outcome
    grid = _as_grid(call.args, problem)
    if grid is None:
        return None
    expected, actual = _afterwards(call, outcome) if _left_wrong(verdict) else (None, None)
    reported = [] if outcome.stop else guide.reported_cells(untag(outcome.value), call.args)
    return {
        "grid": grid,
        "expected_cells": guide.expected_cells(call),
        "actual_cells": [cell for cell in reported if max(map(abs, cell)) < 1000],
        "expected_after": _as_grid(expected, problem),
        "actual_after": _as_grid(actual, problem),
    }


def example_of(inquiry: Inquiry, verdict: Verdict, earlier: Sequence[Call] = ()) -> Example:
    problem, call, case = inquiry.problem, verdict.call, verdict.case
    if call is None:
        assert case is not None
        printed = verdict.outcome.text or verdict.outcome.printed
        stopped = verdict.outcome.stop and not printed
        return {
            "args": None,
            "call": None,
            "stdin": case.stdin,
            "expected": shortened(case.expected_output, MOST_OUTPUT),
            "actual": _actual_text(problem, verdict.outcome)
            if stopped
            else shortened(printed.rstrip(), MOST_OUTPUT),
            "also_right": [],
            "picture": None,
        }
    expected, actual = (
        answer_text(problem, call.accepted[0]),
        _actual_text(problem, verdict.outcome),
    )
    if _left_wrong(verdict) and verdict.meant:
        # The answers agree, so the difference has to show in the arguments.
        left = _afterwards(call, verdict.outcome)
        expected, actual = (
            f"{text}\n{_changed_arguments(problem, left, side)}"
            for side, text in enumerate((expected, actual))
        )
    stdin = case.stdin if case else inquiry.guide.stdin(call.args) if problem.boxes else None
    return {
        "args": as_json(call.args),
        "call": "\n".join(call_text(problem, each) for each in (*earlier, call)),
        "stdin": stdin,
        "expected": expected,
        "actual": actual,
        "also_right": [answer_text(problem, other) for other in call.accepted[1:4]],
        "picture": _picture(inquiry, call, verdict),
    }


def _changed_arguments(problem: Problem, left: tuple[Any, Any], side: int) -> str:
    if not isinstance(left[1], list):
        return shown(left[side])
    return "\n".join(
        f"and {name} left as {shown(values[side])}"
        for name, *values in zip(problem.parameters, *left, strict=False)
        if values[0] != values[1]
    )


def what_differs(inquiry: Inquiry, verdict: Verdict) -> str:
    """One or two sentences: which answer, key or cell is wrong."""
    problem, call, outcome = inquiry.problem, verdict.call, verdict.outcome
    assert call is not None
    grid_at = problem.grid.argument if problem.grid else -1
    named = [
        f"{name} = {shown(arg, 60)}"
        for n, (name, arg) in enumerate(zip(problem.parameters, call.args, strict=False))
        if n != grid_at
    ]
    opening = f"With {', '.join(named)}, " if named else ""
    actual, expected = answer_text(problem, outcome.value), answer_text(problem, call.accepted[0])
    if faults.WRONG_ANSWER in verdict.faults or any(f.startswith("key:") for f in verdict.faults):
        return f"{opening}{problem.function} returned {actual}, but it should return {expected}."
    return (
        f"{opening}{problem.function} returned {actual}, "
        f"which is right, but {_wrong_cell(problem, call, outcome)}."
    )


def _wrong_cell(problem: Problem, call: Call, outcome: Outcome) -> str:
    expected, actual = (_as_grid(args, problem) for args in _afterwards(call, outcome))
    rows = _afterwards(call, outcome)[1][problem.grid.argument] if problem.grid and actual else []
    for row, (wanted, left) in enumerate(zip(expected or (), actual or (), strict=False)):
        if len(wanted) != len(left) or not isinstance(rows[row], list):
            return f"afterwards row {row} is no longer a list of {len(wanted)} cells"
        for column, (a, b) in enumerate(zip(wanted, left, strict=True)):
            if a != b:
                return f"afterwards row {row}, column {column} holds {b!r} where {a!r} belongs"
    return "it did not leave its arguments as it should"


def replay_of(inquiry: Inquiry, call: Call) -> Replay | None:
    outcome = inquiry.ask([call], ("replay", 4 * MOST_STEPS))[0].outcome
    if outcome.trace is None or not outcome.trace.steps:
        return None
    problem, last_line = inquiry.problem, inquiry.program.text.count("\n") + 1
    steps: list[Step] = []
    args = None
    texts: dict[str, str] = {}
    for step in outcome.trace.steps[:MOST_STEPS]:
        for _, value in step.variables:
            if value not in texts:
                texts[value] = shown(untag(value), 120, problem.key_order)
        steps.append(
            {
                "line": min(max(step.line, 1), last_line),
                "function": step.function,
                "depth": step.depth,
                "variables": {name: texts[value] for name, value in step.variables},
                "grid": _as_grid(untag(step.args), problem) if step.args != args else None,
            }
        )
        args = step.args
    cut_short = (
        outcome.trace.cut_short or len(outcome.trace.steps) > MOST_STEPS or outcome.stop == "steps"
    )
    at_end = None if outcome.stop else _as_grid(_afterwards(call, outcome)[1], problem)
    return {"steps": steps, "cut_short": cut_short, "grid_at_end": at_end}
