"""Findings for played cases. No smaller example is sought, since one run would not show it."""

import re
from collections.abc import Iterator, Sequence

from grader.explain import stops
from grader.explain.examples import example_of
from grader.explain.explaining import unexplained
from grader.explain.failures import prints_its_answer
from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.judge.faults import EXTRA_OUTPUT, WRONG_TYPE
from grader.judge.verdicts import Verdict
from grader.play.talking import Misstep

MOST_FINDINGS = 3
_OF_STOPS = {
    "missing_function": stops.missing_function,
    "exited_early": stops.exited_early,
    "died": stops.exited_early,
    "timeout": stops.timeout,
    "output_limit": stops.output_limit,
    "memory": stops.memory,
}
_ONE_OF_MANY = "The answer is random, so the expected one is only one that could come."


def of_played(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Iterator[Finding]:
    alike: dict[object, list[Verdict]] = {}
    for verdict in verdicts:
        if verdict.faults and "unrun" not in verdict.faults:
            alike.setdefault(_sort_of(verdict), []).append(verdict)
    for own in sorted(alike.values(), key=len, reverse=True)[:MOST_FINDINGS]:
        public = [verdict for verdict in own if not verdict.hidden]
        public.sort(key=_turns)
        found = _finding(inquiry, public[0]) if public else unexplained(inquiry.problem, own)
        yield found._replace(failures=len(own))


def _sort_of(verdict: Verdict) -> object:
    if verdict.has_stopped or not verdict.shown:
        error = verdict.observation.error
        return verdict.faults, error and (error.type_name, error.line)
    if isinstance(verdict.shown, Misstep):
        return re.sub(r"\d+", "", verdict.shown.said)
    return verdict.shown.title


def _turns(verdict: Verdict) -> int:
    misstep = verdict.difference(Misstep)
    return len(misstep.transcript) if misstep else 0


def _finding(inquiry: Inquiry, verdict: Verdict) -> Finding:
    difference = verdict.shown
    if verdict.has_stopped or not difference:
        found = _OF_STOPS.get(verdict.faults[0], stops.crash)(inquiry, [verdict])
    else:
        example = example_of(inquiry, verdict)
        found = Finding(difference.kind, difference.title, difference.sentence(), example=example)
        if prints_its_answer(inquiry, verdict):
            found = found._replace(hint="print shows a value, and return hands it back.")
        elif WRONG_TYPE in verdict.faults:
            found = found._replace(kind="wrong_type", title="The answer is of the wrong type")
    if found.example and (misstep := verdict.difference(Misstep)):
        example = found.example | {"stdin": None, "console": [], "is_text": False, "actual": ""}
        example["expected"] = misstep.said or found.error or found.title
        example["transcript"] = list(misstep.transcript)
        if verdict.case.action == "statement":
            example["call"] = verdict.case.steps[0].text
        return found._replace(example=example)
    is_in_words = found.kind in ("wrong_outcomes", "unmet_rule", EXTRA_OUTPUT)
    varies = verdict.case.sample and verdict.case.sample.outcomes[1:]
    if found.example and varies and not is_in_words:
        exact = "Draw the random numbers just as the assignment says, and in that order."
        found.example["legend"] = exact if inquiry.problem.compare.exact_draws else _ONE_OF_MANY
    return found
