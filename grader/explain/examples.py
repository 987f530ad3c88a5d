"""A verdict as an example that a student can look at, run and step through."""

import re
import shlex
from collections.abc import Sequence

from grader.cases import Check, script_case
from grader.explain.sides import left_wrong, on_a_console, sides_of
from grader.inquiry import STEPS, Inquiry
from grader.judge.channels.arguments import afterwards, as_grid
from grader.judge.channels.texts import MOST_OUTPUT
from grader.judge.channels.value import answer_text, answers_of
from grader.judge.faults import EXTRA_OUTPUT
from grader.judge.verdicts import Verdict
from grader.results import Example, Picture, blank_example
from grader.run.inside.folder import as_text
from grader.suite.records import Problem
from grader.values import as_json, shortened, shown, untag


def call_text(problem: Problem, call: Check) -> str:
    return f"{problem.kind.function}({', '.join(shown(arg, 3000) for arg in call.args)})"


def _picture(inquiry: Inquiry, call: Check, verdict: Verdict) -> Picture | None:
    problem, guide, observation = inquiry.problem, inquiry.guide, verdict.observation
    grid = as_grid(call.args, problem)
    if grid is None:
        return None
    expected, actual = afterwards(call, observation) if left_wrong(verdict) else (None, None)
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
    example, sides = blank_example(), sides_of(problem, verdict)
    example["expected"], example["actual"] = sides.expected, sides.actual
    example["compares"], example["is_text"] = sides.compares, sides.is_text
    example["images"] = list(sides.images)
    example["stdin"] = case.setting.stdin if case.runs_script or case.setting.stdin else None
    if call:
        example["args"] = as_json(call.args)
        example["call"] = "\n".join(call_text(problem, each) for each in (*earlier, call))
        if not example["stdin"]:
            _add_the_scripts_input(example, inquiry, verdict)
        example["legend"] = _legend(inquiry, verdict)
        example["also_right"] = [answer_text(problem, other) for other in call.accepted[1:4]]
        example["picture"] = _picture(inquiry, call, verdict)
        if case.setting.stdin and not case.runs_script:
            shows = on_a_console(problem, verdict.observation)
            example["console"] = [{"code": call_text(problem, call), "shows": shows}]
    elif verdict.run:
        steps = zip(case.steps, verdict.run[: verdict.step + 1], strict=False)
        example["console"] = [
            {"code": step.text, "shows": on_a_console(problem, seen)} for step, seen in steps
        ]
        # A console needs a blank line after a loop.
        codes = (each["code"] + "\n" * ("\n" in each["code"]) for each in example["console"])
        example["call"] = "\n".join(codes)
    if case.runs_script and (case.setting.argv or not case.setting.stdin):
        words = (problem.kind.file_name, *case.setting.argv)
        example["command"] = " ".join(["python", *map(_quoted, words)])
    if case.setting.files:
        example["files"] = {
            name: shortened(as_text(content), MOST_OUTPUT) for name, content in case.setting.files
        }
    return example


def _add_the_scripts_input(example: Example, inquiry: Inquiry, verdict: Verdict) -> None:
    """Unless the script, run on it, would show nothing of the fault."""
    call = verdict.check
    example["stdin"] = stdin = inquiry.kind.input_for(call, inquiry.guide.hook("stdin"))
    if stdin is None or verdict.observation.is_costly:
        return
    *calls, end = inquiry.session.run([script_case(stdin, "")], STEPS)[0]
    asked = [seen for seen in calls if seen.given == call.given]
    if told := asked and _in_the_script(inquiry, inquiry.judge.step(verdict.case, call, asked[-1])):
        example["in_the_script"] = told
    elif calls and not (inquiry.opinion or end.stop or end.printed or calls[-1].stop):
        example["stdin"] = None


def _in_the_script(inquiry: Inquiry, verdict: Verdict) -> str:
    """What the student will see of a call that a box makes and prints, if they see anything."""
    seen = verdict.observation
    if verdict.has_stopped:
        name = seen.error.type_name if seen.error and seen.stop == "exception" else ""
        return f"It should print an answer, but it will stop with {name}." * bool(name)
    as_printed = {str(untag(each)) for each in verdict.check.accepted}
    if verdict.faults and str(untag(seen.value)) not in as_printed:
        right, wrong = answers_of(inquiry.problem, verdict.check, seen)
        return f"Its last answer should be {right}, but it will be {wrong}."
    if left_wrong(verdict):
        return "What it prints at the end will differ from what is shown above as expected."
    return "It will print more than the answers." * (EXTRA_OUTPUT in verdict.faults)


def _legend(inquiry: Inquiry, verdict: Verdict) -> str:
    answers = [untag(each) for each in (*verdict.check.accepted[:4], verdict.observation.value)]
    sentences = []
    for key, names in inquiry.guide.constant_names.items():
        values = [
            each[key] for each in answers if isinstance(each, dict) and type(each.get(key)) is int
        ]
        if named := [f"{value} is {names[value]}" for value in sorted({*values} & names.keys())]:
            sentences.append(f"For {key!r}, {' and '.join(named)}.")
    return " ".join(sentences)


def _quoted(word: str) -> str:
    """Double quotes work in every shell, for all but a few characters."""
    if re.fullmatch(r"[\w.,:/=+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!%]', word) else f'"{word}"'
