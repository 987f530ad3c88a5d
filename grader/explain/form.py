"""Findings for right logic in the wrong form: a type, a print, a slip, a changed argument."""

import ast
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.explain.examples import example_of
from grader.explain.returns import nothing_hint, ran_off_the_end, return_taken
from grader.explain.shrinking import shrink
from grader.explain.sides import what_differs
from grader.explain.state import keeps_state_at
from grader.findings import Finding, note
from grader.inquiry import LINES, Inquiry
from grader.judge import faults
from grader.judge.channels.files import FileDifference
from grader.judge.channels.screen import ScreenDifference
from grader.judge.channels.value import ValueDifference, answer_text
from grader.judge.verdicts import Verdict
from grader.run.session import Watch
from grader.values import shortened, untag


def _other_keys(actual: dict[object, object], expected: object) -> str:
    if not isinstance(expected, dict):
        return ""
    extra, missing = (
        [key for key in a if key not in b] for a, b in ((actual, expected), (expected, actual))
    )
    if not extra:
        return ""
    return (
        f"The key {extra[0]!r} should be {missing[0]!r}."
        if len(missing) == len(extra) == 1
        else f"There should be no key {extra[0]!r}."
    )


def _smallest(inquiry: Inquiry, verdict: Verdict, fault: str) -> Verdict:
    """Shrunk, then run alone with its lines recorded."""
    if not verdict.case.name:
        verdict = shrink(inquiry, verdict, lambda v: fault in v.faults and v.has_right_value)
    alone = inquiry.again(verdict, LINES) if verdict.call else verdict
    return alone if fault in (*alone.faults, *alone.notes) else verdict


def wrong_type(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    # Any fault in its output or its files has a finding of its own.
    verdict = _smallest(inquiry, verdicts[0], faults.WRONG_TYPE)
    difference = verdict.difference(ValueDifference) if verdict.call else None
    verdict = verdict._replace(differences=(difference,)) if difference else verdict
    example, observation = example_of(inquiry, verdict), verdict.observation
    if difference is None or (meant := difference.stands_for) is None:
        message = "Your answer has the right value, but its type makes it print differently."
        return Finding("wrong_type", "The answer is of the wrong type", message, example=example)
    value, expected = untag(observation.value), answer_text(inquiry.problem, meant)
    line = return_taken(inquiry, verdict)
    message = f"{inquiry.function} returned {example['actual']}, but it should return {expected}."
    mistake, title = "wrong-return-type", "The right answer, of the wrong type"
    hint: str | None = (
        "Compare what you return with what the assignment asks for, type and spelling included."
    )
    if isinstance(value, str):
        mistake = "none-as-text" if meant == "null" else "answer-as-text"
        title = f"Returns text in place of {shortened(expected, 30)}"
        message = (
            f"{inquiry.function} returned text. "
            f'The text "{shortened(value, 80)}" is not {expected}, even if the two print alike.'
        )
        hint = "Quotes, or str(), turn a value into text."
        if value != expected:
            message = (
                f"{inquiry.function} returned {example['actual']}, but it should return {expected}."
            )
            hint = "Return None itself, with no quotes." if meant == "null" else hint
        texts = (n for n in inquiry.nodes if isinstance(n, ast.Constant) and n.value == value)
        ran = observation.trace.lines if observation.trace else ()
        lines = [getattr(node, "lineno", 0) for node in texts]
        line = next((n for n in lines if n in ran), line)
    elif end := ran_off_the_end(inquiry, verdict):
        mistake, title, line = "missing-return", "A return is missing", end
        message += " It reached its end without a return, and that gives None."
        hint = "Every path through the function has to end in a return."
    elif observation.value == "null":
        mistake, title, hint = "returns-nothing", "Returns nothing", nothing_hint(inquiry, line)
    elif isinstance(value, dict) and (keys := _other_keys(value, untag(meant))):
        mistake, title, hint = "wrong-key", "A key has the wrong name", None
        message += f" {keys}"
    return Finding(
        "wrong_type", title, message, mistake=mistake, hint=hint, line=line, example=example
    )


def extra_output(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    verdict = _smallest(inquiry, verdicts[0], faults.EXTRA_OUTPUT)
    observations = [verdict.observation]
    if verdict.call is None:
        observations = list(inquiry.watch(verdict, LINES))
    lines = [line for o in observations if o.trace for line in o.trace.printing_lines]
    excerpt = shortened(verdict.observation.printed.rstrip(), 300)
    example = example_of(inquiry, verdict)
    example.update({"expected": "", "actual": excerpt, "also_right": [], "picture": None})
    example.update({"compares": "", "is_text": False, "images": []})
    return Finding(
        "extra_output",
        "Prints something of its own",
        f"Your code printed {shortened(excerpt.partition(chr(10))[0], 60)!r}, "
        "and it should print nothing.",
        mistake="leftover-print",
        line=lines[0] if lines else None,
        example=example,
    )


def wrong_form(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    first = next((each for each in verdicts if each.faults == (faults.WRONG_FORM,)), verdicts[0])
    verdict = shrink(inquiry, first, lambda v: v.faults == first.faults)
    verdict = verdict._replace(faults=(faults.WRONG_FORM,))
    shown = verdict.shown
    difference = shown.line if isinstance(shown, ScreenDifference | FileDifference) else None
    wanted = difference.expected.accepted[0] if difference and difference.expected else ""
    actual = (difference and difference.actual) or ""
    texts = [n for n in inquiry.nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    lines = [(part, n.lineno) for n in texts for part in str(n.value).split("\n")]
    culprits = {
        line
        for part, line in lines
        if part.strip() and part.rstrip() in actual and part.rstrip() not in wanted
    }
    return Finding(
        "wrong_form",
        "Right, but for capitals, spacing or punctuation",
        what_differs(verdict),
        "Copy the text from the assignment, character by character." if culprits else None,
        line=min(culprits, default=None),
        line_is_guess=len(culprits) > 1,
        example=example_of(inquiry, verdict),
    )


def unasked_value(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    fault = faults.UNASKED_VALUE
    verdict = shrink(
        inquiry, min(verdicts, key=lambda v: len(v.faults)), lambda v: v.faults == (fault,)
    )
    verdict = verdict._replace(faults=(faults.WRONG_ANSWER, faults.WRONG_TYPE))
    return Finding(
        "wrong_type",
        "Returns a value, and should return nothing",
        what_differs(verdict),
        "Here the work itself is all that is asked for. Do it, and return nothing.",
        example=example_of(inquiry, verdict),
    )


def changed_arguments(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    first = next((verdict for verdict in verdicts if verdict.has_right_value), verdicts[0])
    verdict = _smallest(inquiry, first, faults.CHANGED_ARGUMENTS)
    verdict = (
        verdict._replace(faults=(faults.CHANGED_ARGUMENTS,)) if verdict.has_right_value else verdict
    )
    line = None
    if verdict.call:
        trace = inquiry.again(verdict, Watch("replay", 2000)).observation.trace
        steps = trace.steps if trace else ()
        line = next((a.line for a, b in pairwise(steps) if a.args != b.args), None)
    return Finding(
        "changed_arguments",
        "Changes what it was given",
        what_differs(verdict),
        mistake="changes-its-arguments",
        hint="What it is given is shared with the caller, so changing it in place changes theirs.",
        line=line,
        example=example_of(inquiry, verdict),
    )


def notes_on(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Iterator[Finding]:
    wording = {
        faults.FLOAT_FOR_INT: (
            "A float for a whole number",
            "returns a float such as 3.0 where an int would do. "
            "/ always gives a float, and // does not.",
        ),
        faults.CHANGED_ARGUMENTS: (
            "Changes what it was given",
            "leaves its arguments changed, which could surprise whoever calls it.",
        ),
        faults.KEPT_STATE: (
            "Relies on more than its parameters",
            "is right inside your script, but not when it is called on its own: "
            "it relies on something that other lines or earlier calls have set up.",
        ),
        faults.EXTRA_OUTPUT: (
            "Prints something of its own",
            "prints where it does not have to.",
        ),
    }
    seen = {each for verdict in verdicts for each in verdict.notes}
    if any(verdict.faults for verdict in verdicts):
        seen.discard(faults.KEPT_STATE)  # It is not right inside the script, then.
    for kind, (title, ending) in wording.items():
        if kind in seen:
            is_in_a_call = any(v.call and kind in v.notes for v in verdicts)
            who = inquiry.function if is_in_a_call else "Your code"
            line = keeps_state_at(inquiry) if kind == faults.KEPT_STATE else None
            yield note(kind, title, f"{who} {ending}", line)
