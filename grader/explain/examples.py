"""A verdict as an example that a student can look at, run and step through."""

import re
import shlex
from collections.abc import Sequence
from typing import Any

from grader.cases import Check, output_lines
from grader.explain.inquiry import Inquiry
from grader.judge import verdicts as faults
from grader.judge.output import Difference
from grader.judge.text import same_line
from grader.judge.verdicts import Verdict
from grader.results import Example, Grid, Picture
from grader.run.inside.folder import as_text
from grader.run.observations import Observation
from grader.suite.records import Problem
from grader.tagging import EXITED, MAX_CHARACTERS, TOO_LARGE, raised
from grader.values import as_json, from_the_difference, shortened, shown, untag

MOST_SHOWN_BY_A_STEP = 600
MOST_ALIGNED = 100  # lines
MOST_OUTPUT = 3000
MOST_ANSWER = 400
_NO_FILE = "(no such file)"
_NO_ANSWER = {
    "timeout": "no answer within the time limit",
    "memory": "no answer: it ran out of memory",
    "output_limit": "no answer: it printed too much",
    "exited_early": "no answer: the program ended",
    "died": "no answer: the program ended",
}


def call_text(problem: Problem, call: Check) -> str:
    return f"{problem.kind.function}({', '.join(shown(arg, 3000) for arg in call.args)})"


def answer_text(problem: Problem, tagged: str, plain: str = "", limit: int = MOST_ANSWER) -> str:
    if tagged == EXITED:
        return "no answer: the program ends"
    if tagged.startswith(raised("")[:-2]):
        return str(untag(tagged).type_name).replace("raised", "raises", 1)
    if plain not in ("", tagged, TOO_LARGE) and problem.kind.is_thorough:
        return f"{shown(untag(tagged), 120)}, holding {shown(untag(plain), limit)}"
    return shown(untag(tagged), limit, problem.key_order)


def answers_of(problem: Problem, verdict: Verdict) -> tuple[str, str]:
    """The expected answer and the actual one. Long ones are cut so that what differs is in view."""
    check, seen = verdict.check, verdict.observation
    expected = answer_text(problem, check.accepted[0], check.plain, MAX_CHARACTERS)
    if seen.stop:
        return shortened(expected, MOST_ANSWER), _actual_text(problem, seen)
    actual = answer_text(problem, seen.value, seen.plain, MAX_CHARACTERS)
    return from_the_difference(expected, actual, MOST_ANSWER)


def _actual_text(problem: Problem, observation: Observation) -> str:
    if observation.stop in _NO_ANSWER:
        return _NO_ANSWER[observation.stop]
    if observation.stop:
        return observation.error.type_name if observation.error else "no answer"
    return answer_text(problem, observation.value, observation.plain)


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


def _left_wrong(verdict: Verdict) -> bool:
    return bool(
        {faults.WRONG_CHANGES, faults.CHANGED_ARGUMENTS} & {*verdict.faults, *verdict.notes}
    )


def afterwards(call: Check, observation: Observation) -> tuple[Any, Any]:
    return tuple(untag(after) if after else call.args for after in (call.after, observation.after))  # type: ignore[return-value]


def _picture(inquiry: Inquiry, call: Check, verdict: Verdict) -> Picture | None:
    problem, guide, observation = inquiry.problem, inquiry.guide, verdict.observation
    grid = as_grid(call.args, problem)
    if grid is None:
        return None
    expected, actual = afterwards(call, observation) if _left_wrong(verdict) else (None, None)
    reported = [] if observation.stop else guide.reported_cells(untag(observation.value), call.args)
    return {
        "grid": grid,
        "expected_cells": guide.expected_cells(call),
        "actual_cells": [cell for cell in reported if max(map(abs, cell)) < 1000],
        "expected_after": as_grid(expected, problem),
        "actual_after": as_grid(actual, problem),
    }


def example_of(inquiry: Inquiry, verdict: Verdict, earlier: Sequence[Check] = ()) -> Example:
    problem, case, call = inquiry.problem, verdict.case, verdict.call
    example: Example = {
        "args": None,
        "call": None,
        "stdin": case.setting.stdin if case.runs_script or case.setting.stdin else None,
        "expected": "",
        "actual": "",
        "also_right": [],
        "picture": None,
    }
    _add_answers(example, inquiry, verdict)
    if call:
        example["args"] = as_json(call.args)
        example["call"] = "\n".join(call_text(problem, each) for each in (*earlier, call))
        example["stdin"] = example["stdin"] or inquiry.kind.input_for(
            call, inquiry.guide.hook("stdin")
        )
        example["also_right"] = [answer_text(problem, other) for other in call.accepted[1:4]]
        example["picture"] = _picture(inquiry, call, verdict)
        if case.setting.stdin and not case.runs_script:
            shows = _on_a_console(problem, verdict.observation)
            example["console"] = [{"code": call_text(problem, call), "shows": shows}]
    elif verdict.run:
        steps = zip(case.steps, verdict.run[: verdict.step + 1], strict=False)
        example["console"] = [
            {"code": step.text, "shows": _on_a_console(problem, seen)} for step, seen in steps
        ]
        # A console needs a blank line after a loop.
        codes = (each["code"] + "\n" * ("\n" in each["code"]) for each in example["console"])
        example["call"] = "\n".join(codes)
    if case.runs_script and (
        case.setting.argv or (inquiry.kind.is_thorough and not case.setting.stdin)
    ):
        words = (problem.kind.file_name, *case.setting.argv)
        example["command"] = " ".join(["python", *map(_quoted, words)])
    if case.setting.files:
        example["files"] = {
            name: shortened(as_text(content), MOST_OUTPUT) for name, content in case.setting.files
        }
    return example


def _quoted(word: str) -> str:
    """Double quotes work in every shell, for all but a few characters."""
    if re.fullmatch(r"[\w.,:/=+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!%]', word) else f'"{word}"'


def _add_answers(example: Example, inquiry: Inquiry, verdict: Verdict) -> None:
    problem, check, seen = inquiry.problem, verdict.check, verdict.observation
    printed = seen.answer or seen.printed
    if verdict.ends_wrongly and inquiry.kind.is_thorough:
        said = check.message if problem.compare.exact_messages else ""
        texts = (
            _ending(check.raises, check.exits == "failure", said, bool(check.exits)),
            _result_text(problem, seen),
        )
        if inquiry.judge.effects.ends_alike(check, seen) and said:
            texts = said, inquiry.judge.effects.output_and_message(check, seen, printed)[1]
            example["compares"] = "The message"
    elif verdict.file and verdict.shows_text and verdict.shows_file:
        name, expected, actual, difference = verdict.file
        texts = (
            expected if expected is not None else _NO_FILE,
            actual if actual is not None else _NO_FILE,
        )
        example["compares"], example["is_text"] = f"{name} afterwards", difference is not None
        texts = _round(problem, difference, *texts)
    elif not check.accepted or (verdict.difference and verdict.shows_text):
        has_no_answer = verdict.has_stopped and not printed
        texts = _round(
            problem,
            verdict.difference,
            check.output,
            _actual_text(problem, seen) if has_no_answer else printed,
        )
        example["is_text"] = not (verdict.has_stopped or inquiry.kind.repeats_its_calls)
    else:
        texts = answers_of(problem, verdict)
        if verdict.run and verdict.has_stopped and seen.error and check.accepted == ("null",):
            texts = "no error", texts[1]
        elif _left_wrong(verdict) and verdict.stands_for:
            # The answers agree, so the difference has to show in the arguments.
            names = problem.kind.parameters if verdict.call else ("the argument",) * len(check.args)
            ours, theirs = (
                _changed_arguments(names, afterwards(check, seen), side) for side in (0, 1)
            )
            texts = f"{texts[0]}\n{ours}", f"{texts[1]}\n{theirs}"
        elif verdict.run and verdict.faults == (faults.EXTRA_OUTPUT,):
            texts = "", shortened(printed.rstrip(), MOST_OUTPUT)
    example["expected"], example["actual"] = texts


def _round(
    problem: Problem, difference: Difference | None, expected: str, actual: str
) -> tuple[str, str]:
    """Both texts, in which only what counts differs. Long ones start a little above that."""
    wanted, given = output_lines(expected), actual.rstrip().split("\n")
    compare = problem.compare
    if difference and (compare.ignored or compare.tolerance) and not compare.only_numbers:
        lines = list(dict.fromkeys(output_lines(actual)[:MOST_ALIGNED]))
        wanted[:MOST_ALIGNED] = [
            next((x for x in lines if same_line(x, w, compare)), w) for w in wanted[:MOST_ALIGNED]
        ]
        if "order" in compare.ignored:
            wanted.sort(key=lambda line: lines.index(line) if line in lines else len(lines))
    start = max(0, difference.line_index - 2) if difference else 0
    if start and len("\n".join(given[: start + 3])) > MOST_OUTPUT:
        wanted, given = ([f"... {start:,} lines", *each[start:]] for each in (wanted, given))
    return shortened("\n".join(wanted), MOST_OUTPUT), shortened("\n".join(given), MOST_OUTPUT)


def _ending(raises: str, is_failure: bool, message: str, exits: bool) -> str:
    what = f"raises {raises}" if raises else "ends normally"
    if exits:
        what = f"exits with {'failure' if is_failure else 'success'}"
    return f"{what}: {message}" if message else what


def ending_text(seen: Observation) -> str:
    return f"ended the program with {'failure' if seen.is_failure else 'success'}"


def _result_text(problem: Problem, seen: Observation) -> str:
    if seen.error:
        return _ending(seen.error.type_name, seen.is_failure, "", seen.stop == "exited_early")
    return "ends normally" if seen.ends_script and not seen.stop else _actual_text(problem, seen)


def _on_a_console(problem: Problem, seen: Observation) -> str:
    result = "" if seen.value == "null" else _actual_text(problem, seen)
    if seen.error:
        result = f"{seen.error.type_name}: {seen.error.message}".removesuffix(": ")
    return shortened(f"{seen.printed}{result}".rstrip(), MOST_SHOWN_BY_A_STEP)


def _changed_arguments(names: Sequence[str], left: tuple[Any, Any], side: int) -> str:
    if not isinstance(left[1], list):
        return shown(left[side])
    return "\n".join(
        f"and {name} left as {shown(values[side])}"
        for name, *values in zip(names, *left, strict=False)
        if values[0] != values[1]
    )
