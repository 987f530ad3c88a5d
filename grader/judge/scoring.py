"""Turns verdicts into points, exactly."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from operator import attrgetter
from typing import NamedTuple

from grader.assignment.spec import Item
from grader.cases import Check, Marking
from grader.judge import faults
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict, answer_given
from grader.suite.records import Problem

# An item that is not wholly right earns at most this share, so a rare mistake still shows.
PARTIAL_CREDIT = Fraction(1, 2)
# How far above chance a program's answers must be to earn anything: Cohen's kappa.
LEAST_EVIDENCE = Fraction(1, 10)
# No score is more than this above kappa, or saying yes to nearly everything would pass most items.
MOST_ABOVE_EVIDENCE = Fraction(3, 10)
# What is left after a slip of form: of an item, or under per-case, of a check.
AFTER_A_SLIP, SLIP_PER_CASE = Fraction(3, 4), Fraction(1, 2)
_FAULT_OF_ASPECT = {
    "changes": faults.WRONG_CHANGES,
    "unchanged": faults.CHANGED_ARGUMENTS,
    "type": faults.WRONG_TYPE,
    "output": faults.EXTRA_OUTPUT,
    "parameters": faults.USES_BOX_VARIABLE,
    "state": faults.KEPT_STATE,
}
ALL_OR_NOTHING = ("type", "output", "parameters", "state")
_OF_CODE = ("source", "style")
_answer_expected = attrgetter(*(f for f in Check._fields if f not in ("item", "packed", "message")))


class ItemScore(NamedTuple):
    item: Item
    earned: Fraction
    worth: Fraction
    passed: int
    total: int
    slips: int
    share: Fraction  # of its worth, before any cap
    is_weighted: bool = False  # whether its checks count unequally


class Score(NamedTuple):
    points: Fraction
    items: tuple[ItemScore, ...]
    passed: bool
    has_evidence: bool
    capped: bool  # scaled down, because guessing would have passed many of the checks
    breaks_rules: bool
    slips: frozenset[str]  # the sorts that were made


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
    if item.checks in ALL_OR_NOTHING:
        return True
    if not summary.is_call or (
        failed_already and (item.checks == "key" or _fault_of(item) in summary.faults)
    ):
        return False
    return item.checks == "key" or summary.should_change == (item.checks == "changes")


def score(
    judge: Judge, verdicts: Sequence[Verdict], penalty: Fraction, breaks_rules: bool = False
) -> Score:
    problem = judge.problem
    tally = Counter(map(_essentials, verdicts))
    summaries = {_Summary(*summary): count for summary, count in tally.items()}
    weights = _weights(verdicts) if problem.is_per_case else {}
    found = {fault for summary in summaries for fault in summary.faults}
    flawless = bool(summaries) and not found
    is_evident = problem.is_per_case or (summaries and found <= faults.SLIPS)
    evidence = Fraction(1) if is_evident else _evidence(judge, verdicts)
    maximum = Fraction(problem.points)
    scale = maximum / sum(Fraction(item.points) for item in problem.rubric)
    own_item = {_fault_of(i) for i in problem.rubric if i.checks not in ("answer", *_OF_CODE)}
    answers = [i for i in problem.rubric if i.checks == "answer"]
    # Or an empty file would earn points for all that it does not do.
    weighed = weights or summaries
    has_answered = any(sum(_count(item, weighed, own_item)[:2]) for item in answers)
    items = []
    for item in problem.rubric:
        if item.checks in _OF_CODE:  # `grading/style.py` takes off what style costs.
            passed, slips, total = int(item.checks == "style" or not breaks_rules), 0, 1
            share = Fraction(passed * has_answered)
        else:
            passed, slips, total = _count(item, summaries, own_item)
            amounts = _count(item, weighed, own_item)
            share = Fraction(1) if flawless else _share(problem, item, *amounts)
        if problem.is_per_case and not has_answered and item.checks != "answer":
            passed, total, share = 0, 0, Fraction(0)
        worth = Fraction(item.points) * scale
        row = ItemScore(item, worth * share, worth, passed, total, slips, share, bool(weights))
        items.append(row)
    points = sum((item.earned for item in items), Fraction(0))
    has_evidence = evidence >= LEAST_EVIDENCE
    most = maximum * (evidence + MOST_ABOVE_EVIDENCE) if has_evidence else Fraction(0)
    # After a hang few checks have run, and kappa is too rough to hold a score to.
    capped = points > most and not (has_evidence and "unrun" in found)
    if capped:
        items = [item._replace(earned=item.earned * most / points) for item in items]
        points = most
    points = max(points - penalty, Fraction(0))
    is_charged = breaks_rules and any(item.checks == "source" for item in problem.rubric)
    passes = flawless and not (penalty or is_charged)
    return Score(
        points,
        tuple(items),
        passes,
        has_evidence,
        capped,
        breaks_rules,
        faults.SLIPS & found - own_item,
    )


def _essentials(v: Verdict) -> tuple[str, tuple[str, ...], bool, bool, bool]:
    check, has_stopped = v.check, v.has_stopped if v.faults else False
    return v.item, v.faults, has_stopped, check.packed != b"", bool(check.after)


def _weights(verdicts: Sequence[Verdict]) -> dict[_Summary, int]:
    """Whole numbers in proportion to the weight of what ended in each way. Empty if unweighted."""
    if not any(v.case.marking for v in verdicts):
        return {}
    failures = {v.case.marking.group: v for v in verdicts if v.case.marking and v.faults}
    weights: defaultdict[_Summary, Fraction] = defaultdict(Fraction)
    for verdict in verdicts:
        marking = verdict.case.marking or Marking()
        deciding = failures.get(marking.group, verdict) if marking.group else verdict
        summary = _Summary(*_essentials(deciding))
        # A test that has not passed may still have given some of its points.
        given = min(marking.weight, Fraction(str(verdict.observation.score or 0)))
        weights[summary._replace(faults=(), stopped=False)] += given
        weights[summary] += marking.weight - given
    scale = lcm(*(weight.denominator for weight in weights.values()))
    return {summary: int(weight * scale) for summary, weight in weights.items() if weight}


def _count(item: Item, summaries: dict[_Summary, int], own_item: set[str]) -> tuple[int, int, int]:
    """How many checks pass for this item, how many would but for a slip, and how many count."""
    passed = slips = total = 0
    for summary, count in summaries.items():
        failed = not own_item.issuperset(set(summary.faults) - faults.SLIPS)
        if _bears_on(item, summary, failed):
            if item.checks == "parameters":
                failed = bool(summary.faults)
            elif item.checks != "answer":
                failed = _fault_of(item) in summary.faults
            total += count
            is_slip = item.checks == "answer" and bool({*summary.faults} & faults.SLIPS - own_item)
            slips += count * (is_slip and not failed)
            passed += count * (not is_slip and not failed)
    return passed, slips, total


def _share(problem: Problem, item: Item, passed: int, slips: int, total: int) -> Fraction:
    if not total:
        return Fraction(0)
    if problem.is_per_case:
        return (passed + slips * SLIP_PER_CASE) / total
    share = Fraction(passed + slips, total)
    if share < 1:
        share *= 0 if item.checks in ALL_OR_NOTHING else PARTIAL_CREDIT
    return share * (AFTER_A_SLIP if slips else 1)


def _evidence(judge: Judge, verdicts: Sequence[Verdict]) -> Fraction:
    """A constant, a guess or a rote answer is right no more often than by chance."""
    if judge.never_answers(verdicts):
        return Fraction(0)
    ran = [v for v in verdicts if v.item and v.observation.stop != "unrun"]
    # With only these faults, a program has shown that it worked the answer out.
    charged = {_fault_of(i) for i in judge.problem.rubric if i.checks in ("key", "changes")}
    forgiven = {*faults.OF_FORM, faults.CHANGED_ARGUMENTS, *charged}
    pairs = []
    right: defaultdict[object, set[object]] = defaultdict(set)  # by the expected answer
    for v in [each for each in ran if not each.is_summary] or ran:
        checks, run = (v.case.checks, v.run) if v.run else ([v.check], [v.observation])
        expected = tuple(map(_answer_expected, checks))
        given = tuple(map(answer_given, checks, run))
        pairs.append((given, expected))
        if forgiven.issuperset(v.faults):
            right[expected].add(given)
    return _kappa([(given, right[expected]) for given, expected in pairs])


def _kappa(pairs: Sequence[tuple[object, set[object]]]) -> Fraction:
    """Each pair is what was given and what was accepted. Chance is the same answers, shuffled."""
    if not pairs:
        return Fraction(0)
    given = Counter(answer for answer, _ in pairs)
    accepting = Counter(answer for _, accepted in pairs for answer in accepted)
    right = Fraction(sum(answer in accepted for answer, accepted in pairs), len(pairs))
    chance = Fraction(sum(n * accepting[a] for a, n in given.items()), len(pairs) ** 2)
    return (right - chance) / (1 - chance) if right > chance else Fraction(0)
