"""Turns verdicts into points, exactly."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.assignment.spec import Item
from grader.cases import output_lines
from grader.judge import verdicts as faults
from grader.judge.verdicts import Verdict
from grader.suite.records import Problem

# An item that is not wholly right earns at most this share, so a rare mistake still shows.
PARTIAL_CREDIT = Fraction(1, 2)
# How far above chance a program's answers must be to earn anything: Cohen's kappa.
LEAST_EVIDENCE = Fraction(1, 10)
# No score is more than this above kappa, or saying yes to nearly everything would pass most items.
MOST_ABOVE_EVIDENCE = Fraction(3, 10)
_FAULT_OF_ASPECT = {
    "changes": faults.WRONG_CHANGES,
    "unchanged": faults.CHANGED_ARGUMENTS,
    "type": faults.WRONG_TYPE,
    "output": faults.EXTRA_OUTPUT,
    "parameters": faults.USES_BOX_VARIABLE,
    "state": faults.KEPT_STATE,
}
_ALL_OR_NOTHING = ("type", "output", "parameters", "state")


class ItemScore(NamedTuple):
    item: Item
    earned: Fraction
    worth: Fraction
    passed: int
    total: int


class Score(NamedTuple):
    points: Fraction
    items: tuple[ItemScore, ...]
    passed: bool
    has_evidence: bool
    capped: bool  # scaled down, because guessing would have passed many of the checks


class _Summary(NamedTuple):
    """All that scoring needs to know of a verdict. A thousand verdicts are a dozen of these."""

    item: str  # empty for a probe
    faults: tuple[str, ...]
    stopped: bool
    is_call: bool
    should_change: bool


def _fault_of(item: Item) -> str:
    return f"key:{item.subject}" if item.checks == "key" else _FAULT_OF_ASPECT[item.checks]


def _bears_on(item: Item, summary: _Summary, failed_already: bool) -> bool:
    """Whether a check counts for an item. One that has been charged is not charged again."""
    if item.checks in ("answer", "parameters"):
        return summary.item == (item.id if item.checks == "answer" else "")
    if summary.stopped or not summary.item:
        return False
    if item.checks in _ALL_OR_NOTHING:
        return True
    if not summary.is_call or (
        failed_already and (item.checks == "key" or _fault_of(item) in summary.faults)
    ):
        return False
    return item.checks == "key" or summary.should_change == (item.checks == "changes")


def score(problem: Problem, verdicts: Sequence[Verdict], penalty: Fraction) -> Score:
    tally = Counter(
        (v.item, v.faults, v.has_stopped, bool(v.check.packed), bool(v.check.after))
        for v in verdicts
    )
    summaries = {_Summary(*summary): count for summary, count in tally.items()}
    flawless = bool(summaries) and not any(summary.faults for summary in summaries)
    evidence = Fraction(1) if flawless else _evidence(verdicts)
    maximum = Fraction(problem.points)
    scale = maximum / sum(Fraction(item.points) for item in problem.rubric)
    own_item = {_fault_of(item) for item in problem.rubric if item.checks != "answer"}
    items = []
    for item in problem.rubric:
        passed, total = _count(item, summaries, own_item)
        worth = Fraction(item.points) * scale
        share = Fraction(1) if flawless else _share(item, passed, total)
        items.append(ItemScore(item, worth * share, worth, passed, total))
    points = sum((item.earned for item in items), Fraction(0))
    has_evidence = evidence >= LEAST_EVIDENCE
    most = maximum * (evidence + MOST_ABOVE_EVIDENCE) if has_evidence else Fraction(0)
    # After a hang few checks have run, and kappa is too rough to hold a score to.
    capped = points > most and not (has_evidence and any("unrun" in s.faults for s in summaries))
    if capped:
        items = [item._replace(earned=item.earned * most / points) for item in items]
        points = most
    points = max(points - penalty, Fraction(0))
    return Score(points, tuple(items), flawless and not penalty, has_evidence, capped)


def _count(item: Item, summaries: dict[_Summary, int], own_item: set[str]) -> tuple[int, int]:
    """How many checks pass for this item, and how many count for it."""
    passed = total = 0
    for summary, count in summaries.items():
        failed = not own_item.issuperset(summary.faults)
        if _bears_on(item, summary, failed):
            if item.checks == "parameters":
                failed = bool(summary.faults)
            elif item.checks != "answer":
                failed = _fault_of(item) in summary.faults
            total += count
            passed += 0 if failed else count
    return passed, total


def _share(item: Item, passed: int, total: int) -> Fraction:
    if total and passed == total:
        return Fraction(1)
    if not total or item.checks in _ALL_OR_NOTHING:
        return Fraction(0)
    return PARTIAL_CREDIT * Fraction(passed, total)


def never_answers(verdicts: Iterable[Verdict]) -> bool:
    """A script that always stops before any answer earns nothing, whatever its function does."""
    scripts = [v for v in verdicts if v.case.runs_script and v.faults != ("unrun",)]
    return bool(scripts) and all(
        v.faults in (("exited_early",), ("died",)) or (not v.call and "exception" in v.faults)
        for v in scripts
    )


def _evidence(verdicts: Sequence[Verdict]) -> Fraction:
    """A constant, a guess or a rote answer is right no more often than by chance."""
    if never_answers(verdicts):
        return Fraction(0)
    ran = [v for v in verdicts if v.item and v.observation.stop != "unrun"]
    calls = [v for v in ran if v.call]
    # One value has one meaning, or a constant None would be right both as None and as 0.
    given = [v.observation.plain or v.observation.value for v in calls]
    meanings = [
        (value, v.stands_for) for value, v in zip(given, calls, strict=True) if v.stands_for
    ]
    meaning = dict(meanings) | {value: value for value, meant in meanings if value == meant}
    answers = [(meaning.get(g, g), v.check.accepted) for g, v in zip(given, calls, strict=True)]
    effects = [
        (v.observation.stop or v.observation.after or "", (v.check.after or "",)) for v in calls
    ]
    # Where there are calls, a script's output only repeats their answers.
    outputs = [_output_pair(v) for v in calls or ran if v.check.lines is not None]
    return max(_kappa(answers), _kappa(effects), _kappa(outputs))


def _output_pair(verdict: Verdict) -> tuple[str, tuple[str, ...]]:
    seen, expected = verdict.observation, f"{verdict.check.exits} {verdict.check.output}"
    if not verdict.has_stopped and faults.WRONG_OUTPUT not in verdict.faults:
        return expected, (expected,)
    printed = "\n".join(output_lines(seen.compared_output))
    exits = "failure" if seen.is_failure else None
    return "\0" if verdict.has_stopped else f"{exits} {printed}", (expected,)


def _kappa(pairs: Sequence[tuple[str, tuple[str, ...]]]) -> Fraction:
    """Each pair is what was given and what was accepted. Chance is the same answers, shuffled."""
    if not pairs:
        return Fraction(0)
    given = Counter(answer for answer, _ in pairs)
    accepting = Counter(answer for _, accepted in pairs for answer in accepted)
    right = Fraction(sum(answer in accepted for answer, accepted in pairs), len(pairs))
    chance = Fraction(sum(n * accepting[a] for a, n in given.items()), len(pairs) ** 2)
    return (right - chance) / (1 - chance) if right > chance else Fraction(0)
