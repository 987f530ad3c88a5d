"""Gathers a problem's findings, the most important first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import starmap
from typing import Any

from grader.assignment.suite import Problem
from grader.explain import slips, stops
from grader.explain.causes import Causes
from grader.explain.examples import example_of
from grader.explain.failures import PRINTS_INSTEAD, describe_failure
from grader.explain.findings import finding
from grader.explain.inquiry import Inquiry
from grader.explain.shrinking import shrink
from grader.judge import verdicts as faults
from grader.judge.scoring import Score, always_exits
from grader.judge.verdicts import Verdict
from grader.results import Finding
from grader.values import shown

Explainer = Callable[[Inquiry, Sequence[Verdict]], Finding]


def _wrong_output(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    verdict = verdicts[0]
    message = "The output is not what it should be."
    if verdict.difference and verdict.case:
        index, expected, actual = verdict.difference
        which = f"Line {index + 1} of the output"
        if expected and expected.call is not None:
            texts = [arg for arg in verdict.case.calls[expected.call].args if isinstance(arg, str)]
            which = f"The line for {', '.join(texts)}" if texts else which
        wanted = shown(expected.accepted[0], 120) if expected else None
        if actual is None:
            message = f"{which} is missing. It should be {wanted}."
        else:
            ending = f"it should be {wanted}" if wanted else "the output should have ended"
            message = f"{which} is {shown(actual, 120)}, but {ending}."
    hint = "Check whether your code outside the function changes the boxes' variables."
    if inquiry.problem.boxes is None and verdict.case:
        has_more = verdict.outcome.text.rstrip().endswith(verdict.case.expected_output)
        hint = (
            "Print only the answer. A prompt belongs inside input(), where it does not count."
            if has_more
            else ""
        )
    example = example_of(inquiry, verdict)
    return finding(
        "wrong_output", "The output is wrong", message, hint=hint or None, example=example
    )


_BEFORE_LOGIC: dict[tuple[str, ...], Explainer] = {
    ("missing_function",): stops.missing_function,
    ("exited_early", "died"): stops.exited_early,
    ("timeout",): stops.timeout,
    ("output_limit",): stops.output_limit,
    ("memory",): stops.memory,
    ("forbidden",): stops.crash,
}
_AFTER_LOGIC: dict[tuple[str, ...], Explainer] = {
    (faults.WRONG_OUTPUT,): _wrong_output,
    (faults.KEPT_STATE,): slips.kept_state,
    (faults.CHANGED_ARGUMENTS,): slips.changed_arguments,
    (faults.WRONG_TYPE,): slips.wrong_type,
    (faults.USES_BOX_VARIABLE,): slips.uses_box_variable,
    (faults.EXTRA_OUTPUT,): slips.extra_output,
}


def explain(inquiry: Inquiry, verdicts: Sequence[Verdict], score: Score) -> list[Finding]:
    faulty = [verdict for verdict in verdicts if verdict.faults]
    findings: list[Finding] = []
    if faulty:
        findings += _by_fault(inquiry, faulty, _BEFORE_LOGIC)
        findings += sorted(_logic(inquiry, verdicts), key=lambda f: -f["failures"])
        if inquiry.acts_on_arguments:
            faulty = [
                v._replace(faults=tuple(set(v.faults) - {faults.CHANGED_ARGUMENTS})) for v in faulty
            ]
        if any(each["mistake"] == PRINTS_INSTEAD for each in findings):
            faulty = []  # The prints and the None are that one mistake.
        named = {each["mistake"] for each in findings} - {None}
        findings += [
            f for f in _by_fault(inquiry, faulty, _AFTER_LOGIC) if f["mistake"] not in named
        ]
        findings += _as_good_as_guessing(verdicts, score)
        findings = findings or [unexplained(inquiry.problem, faulty)]
    if unrun := sum("unrun" in verdict.faults for verdict in verdicts):
        findings[0]["message"] += (
            f" To save time, {unrun} more checks were not run, and count as failed."
        )
    return [*findings, *slips.notes_on(inquiry, verdicts)]


def _by_fault(
    inquiry: Inquiry, faulty: Sequence[Verdict], explainers: dict[tuple[str, ...], Explainer]
) -> Iterator[Finding]:
    for names, explainer in explainers.items():
        if own := [verdict for verdict in faulty if not set(names).isdisjoint(verdict.faults)]:
            public = [verdict for verdict in own if not verdict.hidden]
            result = (
                explainer(inquiry, public)
                if public
                else unexplained(inquiry.problem, own, names[0])
            )
            result["failures"] = len(own)
            yield result


def _logic(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> list[Finding]:
    generated = [v for v in verdicts if v.case is None and v.item]
    named = [v for v in verdicts if v.case and inquiry.is_logic_failure(v)]
    if named and not any(map(inquiry.is_logic_failure, generated)):
        # Named cases have found what the generated calls missed, or what only a script shows.
        calls = [v.call for v in named if v.call and not v.hidden]
        generated += sorted(inquiry.ask(calls), key=lambda v: len(v.call.packed) if v.call else 0)
        if not any(map(inquiry.is_logic_failure, generated)):
            generated += _public_stand_in(inquiry, named)
    findings = list(Causes(inquiry, generated).findings())
    in_script_only = [v for v in named if v.call is None] if findings else named
    if in_script_only and not any(f["kind"] == "exception" for f in findings):
        findings.append(_in_script_only(inquiry, in_script_only))
    return findings


def _public_stand_in(inquiry: Inquiry, named: Sequence[Verdict]) -> list[Verdict]:
    """Shrink a hidden failure into an input that keeps none of the hidden text or lists."""
    hidden = [v.call for v in named if v.call and v.hidden][:1]
    for start in inquiry.ask(hidden):
        if inquiry.is_logic_failure(start) and start.call:
            smaller = shrink(inquiry, start, inquiry.is_logic_failure)
            pairs = zip(start.call.args, smaller.call.args if smaller.call else (), strict=True)
            if smaller is not start and not any(starmap(_gives_away, pairs)):
                return [smaller]
    return []


def _gives_away(hidden: Any, smaller: Any) -> bool:
    if isinstance(hidden, str):
        pieces = (smaller[start : start + 3] for start in range(len(smaller) - 2))
        return smaller == hidden or any(piece in hidden for piece in pieces)
    return bool(smaller == hidden) and not isinstance(hidden, int)


def _in_script_only(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    public = [verdict for verdict in verdicts if not verdict.hidden]
    first = (public or verdicts)[0]
    if not public:
        result = unexplained(inquiry.problem, verdicts, first.outcome.stop or "wrong_answer")
    elif (
        first.call
        and first.case
        and first.call is not first.case.calls[0]
        and slips.keeps_state_at(inquiry)
    ):
        result = slips.kept_state(inquiry, public)
    elif first.outcome.stop:
        result = stops.crash(inquiry, public)
    else:
        result = describe_failure(inquiry, first)
        result["hint"] = (
            "It is right when this is the only call, so look at what it takes from outside itself."
        )
    result["failures"] = len(verdicts)
    return result


def unexplained(
    problem: Problem, verdicts: Sequence[Verdict], kind: str = "wrong_answer"
) -> Finding:
    """Says only where the points went: nothing in it comes from an input or from the program."""
    items = {verdict.item for verdict in verdicts}
    titles = ", ".join(f'"{item.title}"' for item in problem.rubric if item.id in items)
    names = dict.fromkeys(v.case.name for v in verdicts if v.case and v.hidden)
    hidden = all(verdict.hidden for verdict in verdicts)
    return finding(
        kind,
        "A hidden case fails" if hidden else "Some checks fail",
        f"Your program fails {'a hidden case' if hidden else 'checks'}"
        + (f" under {titles}." if titles else "."),
        hint="Think of inputs that the examples do not cover." if hidden else None,
        failures=len(verdicts),
        for_instructor=f"Hidden cases: {', '.join(names)}." if names else None,
    )


def _as_good_as_guessing(verdicts: Sequence[Verdict], score: Score) -> list[Finding]:
    if not score.capped or always_exits(verdicts) or all(v.meant is None for v in verdicts):
        return []
    if score.has_evidence:
        message = (
            "Many of the checks that pass would pass with a guess too, "
            "so every item's points are scaled down."
        )
        return [finding("no_evidence", "Points are scaled down", message)]
    message = (
        "The answers are right no more often than a guess would be, "
        "so the checks that happen to pass earn no points yet."
    )
    return [finding("no_evidence", "No points yet", message)]
