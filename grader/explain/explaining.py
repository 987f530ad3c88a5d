"""Gathers a problem's findings, the most important first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import starmap
from typing import Any

from grader.explain import form, loading, state, stops
from grader.explain.advice import advised
from grader.explain.causes import Causes, gives_one_answer
from grader.explain.failures import PRINTS_INSTEAD, describe_failure
from grader.explain.shrinking import shrink
from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.judge import faults
from grader.judge.scoring import Score
from grader.judge.verdicts import Verdict
from grader.suite.records import Problem

Explainer = Callable[[Inquiry, Sequence[Verdict]], Finding]


_BEFORE_LOGIC: dict[tuple[str, ...], Explainer] = {
    ("missing_function",): stops.missing_function,
    ("exited_early", "died"): stops.exited_early,
    ("not_called",): stops.not_called,
    ("timeout",): stops.timeout,
    ("output_limit",): stops.output_limit,
    ("memory",): stops.memory,
    ("forbidden",): stops.crash,
}
_AFTER_LOGIC: dict[tuple[str, ...], Explainer] = {
    (faults.WRONG_OUTPUT,): lambda inquiry, verdicts: describe_failure(inquiry, verdicts[0]),
    (faults.OTHER_MESSAGE,): lambda inquiry, verdicts: describe_failure(inquiry, verdicts[0]),
    (faults.WRONG_LABEL,): lambda inquiry, verdicts: describe_failure(inquiry, verdicts[0]),
    (faults.WRONG_FORM,): form.wrong_form,
    (faults.UNASKED_VALUE,): form.unasked_value,
    (faults.KEPT_STATE,): state.kept_state,
    (faults.CHANGED_ARGUMENTS,): form.changed_arguments,
    (faults.WRONG_TYPE,): form.wrong_type,
    (faults.USES_BOX_VARIABLE,): state.uses_box_variable,
    (faults.EXTRA_OUTPUT,): form.extra_output,
}


def explain(
    inquiry: Inquiry,
    verdicts: Sequence[Verdict],
    score: Score,
    of_faults: Callable[[Inquiry, Sequence[Verdict]], list[Finding]],
) -> list[Finding]:
    """`of_faults` is the kind's way of explaining failed checks, which is usually `of_cases`."""
    findings, verdicts = loading.to_blame(inquiry, verdicts)
    faulty = [verdict for verdict in verdicts if verdict.faults]
    if faulty:
        calls = (v.observation for v in verdicts if (v.call or v.called) and not v.has_stopped)
        inquiry.gives_only_none = all(seen.value == "null" for seen in calls)
        findings += (advised(inquiry, verdicts, each) for each in of_faults(inquiry, verdicts))
        findings += _as_good_as_guessing(inquiry, verdicts, score)
        findings = findings or [unexplained(inquiry.problem, faulty)]
    if unrun := sum("unrun" in verdict.faults for verdict in verdicts):
        checks = (
            "1 more check was not run, and counts"
            if unrun == 1
            else f"{unrun} more checks were not run, and count"
        )
        more = f" To save time, {checks} as failed."
        findings[0] = findings[0]._replace(message=findings[0].message + more)
    # The prints and the None are one mistake.
    told = {faults.EXTRA_OUTPUT for each in findings if each.mistake == PRINTS_INSTEAD}
    return [*findings, *(n for n in form.notes_on(inquiry, verdicts) if n.kind not in told)]


def of_cases(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> list[Finding]:
    faulty = [verdict for verdict in verdicts if verdict.faults]
    findings = list(_by_fault(inquiry, faulty, _BEFORE_LOGIC))
    findings += sorted(_logic(inquiry, verdicts), key=lambda f: -f.failures)
    if any(each.mistake == PRINTS_INSTEAD for each in findings):
        return findings  # The prints and the None are that one mistake.
    # What a call prints, or does to arguments that it is meant to change, is its logic.
    logic = {faults.WRONG_OUTPUT, *[faults.CHANGED_ARGUMENTS] * inquiry.acts_on_arguments}
    rest = [
        v._replace(faults=tuple(f for f in v.faults if f not in logic)) if not v.is_summary else v
        for v in faulty
        if not (inquiry.is_logic_failure(v) and (v.run or _only_prints(v)))
    ]
    named = {each.mistake for each in findings} - {None}
    return findings + [f for f in _by_fault(inquiry, rest, _AFTER_LOGIC) if f.mistake not in named]


def _only_prints(verdict: Verdict) -> bool:
    """Whether a call's output is all of its answer, so that what it returns is not worth a word."""
    return bool(verdict.call and verdict.check.lines and verdict.check.accepted == ("null",))


def _by_fault(
    inquiry: Inquiry, faulty: Sequence[Verdict], explainers: dict[tuple[str, ...], Explainer]
) -> Iterator[Finding]:
    for names, explainer in explainers.items():
        if own := [verdict for verdict in faulty if not set(names).isdisjoint(verdict.faults)]:
            public = _public(own)
            found = (
                explainer(inquiry, public)
                if public
                else unexplained(inquiry.problem, own, names[0])
            )
            yield found._replace(failures=len(own))


def _public(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Those that a student may see. A direct call, which has no input, or the shortest is first."""
    public = (verdict for verdict in verdicts if not verdict.hidden)
    return sorted(public, key=lambda verdict: (len(verdict.case.setting.stdin), len(verdict.run)))


def _logic(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> list[Finding]:
    whole = [v for v in verdicts if not v.call and not v.is_summary]
    findings = _of_calls(inquiry, [v for v in verdicts if v.call or v.is_summary])
    for action in ("statement", "script"):
        own = [verdict for verdict in whole if verdict.case.action == action]
        public = sorted((v for v in own if not v.hidden), key=lambda v: v.case.size)
        # One line that is at fault in calls and in the script is one mistake.
        told = {finding.line for finding in findings if not finding.line_is_guess} - {None}
        found = list(Causes(inquiry, public).findings())
        findings += [finding for finding in found if finding.line not in told]
        if not found and (hidden := list(filter(inquiry.is_logic_failure, own))):
            kind = (
                "exception"
                if hidden[0].has_stopped
                else "wrong_output"
                if action == "script"
                else "wrong_answer"
            )
            findings.append(unexplained(inquiry.problem, hidden, kind))
    return findings


def _of_calls(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> list[Finding]:
    generated = [v for v in verdicts if v.item and v.call and not v.case.name]
    others = [v for v in verdicts if (v.case.name or not v.call) and inquiry.is_logic_failure(v)]
    if others and not any(map(inquiry.is_logic_failure, generated)):
        # Named cases have found what the generated calls missed, or what only a script shows.
        calls = [inquiry.case_of(v) for v in others if v.call and not v.hidden]
        generated += sorted(inquiry.ask(calls), key=lambda v: v.case.size)
        if not any(map(inquiry.is_logic_failure, generated)):
            generated += _public_stand_in(inquiry, others)
        if not inquiry.problem.generated:  # Then only named cases show what still works.
            generated += [v for v in verdicts if v.call and not (v.faults or v.hidden)]
    findings = list(Causes(inquiry, generated, gives_one_answer(verdicts)).findings())
    in_script_only = [v for v in others if v.call is None] if findings else others
    if in_script_only and not any(f.kind == "exception" for f in findings):
        findings.append(
            _in_script_only(inquiry, in_script_only)._replace(failures=len(in_script_only))
        )
    return findings


def _public_stand_in(inquiry: Inquiry, named: Sequence[Verdict]) -> list[Verdict]:
    """Shrink a hidden failure into an input that keeps none of the hidden text or lists."""
    # Its files and its input would stay as they are.
    hidden = [inquiry.case_of(v) for v in named if v.call and v.hidden][:1]
    for start in inquiry.ask([case for case in hidden if case.setting.is_bare]):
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
    public = _public(verdicts)
    if not public:
        return unexplained(
            inquiry.problem, verdicts, verdicts[0].observation.stop or "wrong_answer"
        )
    first = public[0]
    if first.call and first.call is not first.case.calls[0] and state.keeps_state_at(inquiry):
        return state.kept_state(inquiry, public)
    if first.has_stopped:
        return stops.crash(inquiry, public)
    hint = "It is right when this is the only call, so look at what it takes from outside itself."
    return describe_failure(inquiry, first)._replace(hint=hint)


def unexplained(
    problem: Problem, verdicts: Sequence[Verdict], kind: str = "wrong_answer"
) -> Finding:
    """Says only where the points went: nothing in it comes from an input or from the program."""
    items = {verdict.item for verdict in verdicts}
    titles = ", ".join(f'"{item.title}"' for item in problem.rubric if item.id in items)
    names = dict.fromkeys(v.case.name for v in verdicts if v.hidden)
    hidden = all(verdict.hidden for verdict in verdicts)
    return Finding(
        kind,
        "A hidden case fails" if hidden else "Some checks fail",
        f"Your program fails {'a hidden case' if hidden else 'checks'}"
        + (f" under {titles}." if titles else "."),
        hint="Think of inputs that the examples do not cover." if hidden else None,
        failures=len(verdicts),
        for_instructor=f"Hidden cases: {', '.join(names)}." if names else None,
    )


def _is_right(verdict: Verdict) -> bool:
    check = verdict.check
    if check.lines is None and not (verdict.run or check.captured):
        return bool(verdict.item) and verdict.has_right_value
    return not (verdict.faults or verdict.differences)


def _as_good_as_guessing(
    inquiry: Inquiry, verdicts: Sequence[Verdict], score: Score
) -> list[Finding]:
    if (
        not score.capped
        or inquiry.judge.never_answers(verdicts)
        or not any(map(_is_right, verdicts))
    ):
        return []
    if score.has_evidence:
        message = (
            "Many of the checks that pass would pass with a guess too, "
            "so every item's points are scaled down."
        )
        return [Finding("no_evidence", "Points are scaled down", message)]
    message = (
        "The answers are right no more often than a guess would be, "
        "so the checks that happen to pass earn no points yet."
    )
    return [Finding("no_evidence", "No points yet", message)]
