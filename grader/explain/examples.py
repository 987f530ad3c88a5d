"""A verdict as an example that a student can look at, run and step through."""

from collections.abc import Sequence
from typing import Any

from grader.cases import Check
from grader.explain.inquiry import Inquiry
from grader.judge import verdicts as faults
from grader.judge.verdicts import Verdict
from grader.results import Example, Grid, Picture, Replay, ReplayStep
from grader.run.observations import Observation
from grader.suite.records import Problem
from grader.tagging import EXITED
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


def call_text(problem: Problem, call: Check) -> str:
    return f"{problem.kind.function}({', '.join(shown(arg, 3000) for arg in call.args)})"


def answer_text(problem: Problem, tagged: str) -> str:
    if tagged == EXITED:
        return "no answer: the program ends"
    return shown(untag(tagged), key_order=problem.key_order)


def _actual_text(problem: Problem, observation: Observation) -> str:
    if observation.stop in _NO_ANSWER:
        return _NO_ANSWER[observation.stop]
    if observation.stop:
        return observation.error.type_name if observation.error else "no answer"
    return answer_text(problem, observation.value)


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


def _afterwards(call: Check, observation: Observation) -> tuple[Any, Any]:
    return tuple(untag(after) if after else call.args for after in (call.after, observation.after))  # type: ignore[return-value]


def _picture(inquiry: Inquiry, call: Check, verdict: Verdict) -> Picture | None:
    problem, guide, observation = inquiry.problem, inquiry.guide, verdict.observation
    grid = _as_grid(call.args, problem)
    if grid is None:
        return None
    expected, actual = _afterwards(call, observation) if _left_wrong(verdict) else (None, None)
    reported = [] if observation.stop else guide.reported_cells(untag(observation.value), call.args)
    return {
        "grid": grid,
        "expected_cells": guide.expected_cells(call),
        "actual_cells": [cell for cell in reported if max(map(abs, cell)) < 1000],
        "expected_after": _as_grid(expected, problem),
        "actual_after": _as_grid(actual, problem),
    }


def example_of(inquiry: Inquiry, verdict: Verdict, earlier: Sequence[Check] = ()) -> Example:
    problem, call, seen = inquiry.problem, verdict.check, verdict.observation
    stdin = verdict.case.setting.stdin if verdict.case.runs_script else None
    if not verdict.call:
        printed = seen.answer or seen.printed
        return {
            "args": None,
            "call": None,
            "stdin": stdin,
            "expected": shortened(call.output, MOST_OUTPUT),
            "actual": _actual_text(problem, seen)
            if verdict.has_stopped and not printed
            else shortened(printed.rstrip(), MOST_OUTPUT),
            "also_right": [],
            "picture": None,
        }
    expected, actual = (
        answer_text(problem, call.accepted[0]),
        _actual_text(problem, verdict.observation),
    )
    if verdict.difference:
        expected, actual = (shortened(t, MOST_OUTPUT) for t in (call.output, seen.printed.rstrip()))
    elif _left_wrong(verdict) and verdict.stands_for:
        # The answers agree, so the difference has to show in the arguments.
        left = _afterwards(call, verdict.observation)
        expected, actual = (
            f"{text}\n{_changed_arguments(problem, left, side)}"
            for side, text in enumerate((expected, actual))
        )
    return {
        "args": as_json(call.args),
        "call": "\n".join(call_text(problem, each) for each in (*earlier, call)),
        "stdin": stdin or inquiry.kind.input_for(call, inquiry.guide.hook("stdin")),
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
        for name, *values in zip(problem.kind.parameters, *left, strict=False)
        if values[0] != values[1]
    )


def what_differs(inquiry: Inquiry, verdict: Verdict) -> str:
    """One or two sentences: which answer, key or cell is wrong."""
    problem, call, observation = inquiry.problem, verdict.call, verdict.observation
    assert call is not None
    grid_at = problem.grid.argument if problem.grid else -1
    named = [
        f"{name} = {shown(arg, 60)}"
        for n, (name, arg) in enumerate(zip(problem.kind.parameters, call.args, strict=False))
        if n != grid_at
    ]
    opening = f"With {', '.join(named)}, " if named else ""
    actual, expected = (
        answer_text(problem, observation.value),
        answer_text(problem, call.accepted[0]),
    )
    if call.exits and faults.WRONG_ANSWER in verdict.faults:
        return f"{opening}{problem.kind.function} should end the program, {exit_text(call)}."
    if verdict.difference:
        return opening + what_line_differs(verdict).replace(
            "Line", "line" if opening else "Line", 1
        )
    if faults.WRONG_ANSWER in verdict.faults or any(f.startswith("key:") for f in verdict.faults):
        return (
            f"{opening}{problem.kind.function} returned {actual}, but it should return {expected}."
        )
    return (
        f"{opening}{problem.kind.function} returned {actual}, "
        f"which is right, but {_wrong_cell(problem, call, observation)}."
    )


def exit_text(check: Check) -> str:
    if check.exits == "failure":
        return 'with a status that means failure, as sys.exit("a message") does'
    return "with a status that means success, as sys.exit() does"


def what_line_differs(verdict: Verdict) -> str:
    assert verdict.difference
    index, expected, actual = verdict.difference
    which = f"Line {index + 1} of the output"
    if expected and expected.call is not None:
        texts = [arg for arg in verdict.case.calls[expected.call].args if isinstance(arg, str)]
        which = f"The line for {', '.join(texts)}" if texts else which
    wanted = shown(expected.accepted[0], 120) if expected else None
    if actual is None:
        return f"{which} is missing. It should be {wanted}."
    ending = f"it should be {wanted}" if wanted else "the output should have ended"
    return f"{which} is {shown(actual, 120)}, but {ending}."


def _wrong_cell(problem: Problem, call: Check, observation: Observation) -> str:
    expected, actual = (_as_grid(args, problem) for args in _afterwards(call, observation))
    rows = (
        _afterwards(call, observation)[1][problem.grid.argument] if problem.grid and actual else []
    )
    for row, (wanted, left) in enumerate(zip(expected or (), actual or (), strict=False)):
        if len(wanted) != len(left) or not isinstance(rows[row], list):
            return f"afterwards row {row} is no longer a list of {len(wanted)} cells"
        for column, (a, b) in enumerate(zip(wanted, left, strict=True)):
            if a != b:
                return f"afterwards row {row}, column {column} holds {b!r} where {a!r} belongs"
    return "it did not leave its arguments as it should"


def replay_of(inquiry: Inquiry, call: Check) -> Replay | None:
    observation = inquiry.ask([call], ("replay", 4 * MOST_STEPS))[0].observation
    if observation.trace is None or not observation.trace.steps:
        return None
    problem, last_line = inquiry.problem, inquiry.program.text.count("\n") + 1
    steps: list[ReplayStep] = []
    args = None
    texts: dict[str, str] = {}
    for step in observation.trace.steps[:MOST_STEPS]:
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
        observation.trace.cut_short
        or len(observation.trace.steps) > MOST_STEPS
        or observation.stop == "steps"
    )
    at_end = None if observation.stop else _as_grid(_afterwards(call, observation)[1], problem)
    return {"steps": steps, "cut_short": cut_short, "grid_at_end": at_end}
