"""Turns verdicts into points, exactly."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.assignment.suite import Item, Problem, output_lines
from grader.judge import verdicts as faults
from grader.judge.verdicts import Verdict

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


class _Kind(NamedTuple):
    """All that scoring needs to know of a verdict. A thousand verdicts are a dozen of these."""

    item: str  # empty for a probe
    faults: tuple[str, ...]
    stopped: bool
    is_call: bool
    should_change: bool


def _fault_of(item: Item) -> str:
    return f"key:{item.subject}" if item.checks == "key" else _FAULT_OF_ASPECT[item.checks]


def _bears_on(item: Item, kind: _Kind, failed_already: bool) -> bool:
    """Whether a check counts for an item. One that has been charged is not charged again."""
    if item.checks in ("answer", "parameters"):
        return kind.item == (item.id if item.checks == "answer" else "")
    if kind.stopped or not kind.item:
        return False
    if item.checks in _ALL_OR_NOTHING:
        return True
    if not kind.is_call or (
        failed_already and (item.checks == "key" or _fault_of(item) in kind.faults)
    ):
        return False
    return item.checks == "key" or kind.should_change == (item.checks == "changes")


def score(problem: Problem, verdicts: Sequence[Verdict], box_edited: bool) -> Score:
    tally = Counter(
        (v.item, v.faults, bool(v.outcome.stop), v.call is not None, bool(v.call and v.call.after))
        for v in verdicts
    )
    kinds = {_Kind(*kind): count for kind, count in tally.items()}
    flawless = bool(kinds) and not any(kind.faults for kind in kinds)
    evidence = Fraction(1) if flawless else _evidence(problem, verdicts)
    maximum = Fraction(problem.points)
    scale = maximum / sum(Fraction(item.points) for item in problem.rubric)
    own_item = {_fault_of(item) for item in problem.rubric if item.checks != "answer"}
    items = []
    for item in problem.rubric:
        passed, total = _count(item, kinds, own_item)
        worth = Fraction(item.points) * scale
        share = Fraction(1) if flawless else _share(item, passed, total)
        items.append(ItemScore(item, worth * share, worth, passed, total))
    points = sum((item.earned for item in items), Fraction(0))
    has_evidence = evidence >= LEAST_EVIDENCE
    most = maximum * (evidence + MOST_ABOVE_EVIDENCE) if has_evidence else Fraction(0)
    # After a hang few checks have run, and kappa is too rough to hold a score to.
    capped = points > most and not (has_evidence and any("unrun" in k.faults for k in kinds))
    if capped:
        items = [item._replace(earned=item.earned * most / points) for item in items]
        points = most
    penalty = Fraction(problem.boxes.penalty) if box_edited and problem.boxes else 0
    points = max(points - penalty, Fraction(0))
    return Score(points, tuple(items), flawless and not penalty, has_evidence, capped)


def _count(item: Item, kinds: dict[_Kind, int], own_item: set[str]) -> tuple[int, int]:
    """How many checks pass for this item, and how many count for it."""
    passed = total = 0
    for kind, count in kinds.items():
        failed = not own_item.issuperset(kind.faults)
        if _bears_on(item, kind, failed):
            if item.checks == "parameters":
                failed = bool(kind.faults)
            elif item.checks != "answer":
                failed = _fault_of(item) in kind.faults
            total += count
            passed += 0 if failed else count
    return passed, total


def _share(item: Item, passed: int, total: int) -> Fraction:
    if total and passed == total:
        return Fraction(1)
    if not total or item.checks in _ALL_OR_NOTHING:
        return Fraction(0)
    return PARTIAL_CREDIT * Fraction(passed, total)


def always_exits(verdicts: Iterable[Verdict]) -> bool:
    """A script that leaves before any answer earns nothing, whatever its function would do."""
    scripts = [
        v for v in verdicts if v.case and v.case.stdin is not None and v.faults != ("unrun",)
    ]
    return bool(scripts) and all(v.faults in (("exited_early",), ("died",)) for v in scripts)


def _evidence(problem: Problem, verdicts: Sequence[Verdict]) -> Fraction:
    """A constant, a guess or a rote answer is right no more often than by chance."""
    if always_exits(verdicts):
        return Fraction(0)
    ran = [v for v in verdicts if v.item and v.outcome.stop != "unrun"]
    if problem.function is None:
        return _kappa([(_printed(v), (v.case.expected_output,)) for v in ran if v.case])
    calls = [(v, v.call) for v in ran if v.call]
    # One value has one meaning, or a constant None would be right both as None and as 0.
    meaning = {v.outcome.value: v.meant for v, _ in calls if v.meant}
    meaning |= {v.meant: v.meant for v, _ in calls if v.meant == v.outcome.value and v.meant}
    answers = [(meaning.get(v.outcome.value, v.outcome.value), call.accepted) for v, call in calls]
    effects = [(v.outcome.stop or v.outcome.after or "", (call.after or "",)) for v, call in calls]
    return max(_kappa(answers), _kappa(effects))


def _printed(verdict: Verdict) -> str:
    if verdict.meant is not None and not verdict.faults:
        return verdict.meant
    return "\0" if verdict.outcome.stop else "\n".join(output_lines(verdict.outcome.text))


def _kappa(pairs: Sequence[tuple[str, tuple[str, ...]]]) -> Fraction:
    """Each pair is what was given and what was accepted. Chance is the same answers, shuffled."""
    if not pairs:
        return Fraction(0)
    given = Counter(answer for answer, _ in pairs)
    accepting = Counter(answer for _, accepted in pairs for answer in accepted)
    right = Fraction(sum(answer in accepted for answer, accepted in pairs), len(pairs))
    chance = Fraction(sum(n * accepting[a] for a, n in given.items()), len(pairs) ** 2)
    return (right - chance) / (1 - chance) if right > chance else Fraction(0)
