"""Turns verdicts into points, exactly."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.assignment.spec import Item
from grader.cases import Check, output_lines
from grader.judge import verdicts as faults
from grader.judge.verdicts import Verdict
from grader.run.observations import Observation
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


class ItemScore(NamedTuple):
    item: Item
    earned: Fraction
    worth: Fraction
    passed: int
    total: int
    slips: int
    share: Fraction  # of its worth, before any cap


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
    problem: Problem, verdicts: Sequence[Verdict], penalty: Fraction, breaks_rules: bool = False
) -> Score:
    tally = Counter(
        (v.item, v.faults, v.has_stopped, bool(v.check.packed), bool(v.check.after))
        for v in verdicts
    )
    summaries = {_Summary(*summary): count for summary, count in tally.items()}
    found = {fault for summary in summaries for fault in summary.faults}
    flawless = bool(summaries) and not found
    is_evident = problem.is_per_case or (summaries and found <= faults.SLIPS)
    evidence = Fraction(1) if is_evident else _evidence(problem, verdicts)
    maximum = Fraction(problem.points)
    scale = maximum / sum(Fraction(item.points) for item in problem.rubric)
    own_item = {_fault_of(i) for i in problem.rubric if i.checks not in ("answer", "source")}
    answers = [i for i in problem.rubric if i.checks == "answer"]
    # Or an empty file would earn points for all that it does not do.
    has_answered = any(sum(_count(item, summaries, own_item)[:2]) for item in answers)
    items = []
    for item in problem.rubric:
        if item.checks == "source":
            passed, slips, total = int(not breaks_rules), 0, 1
            share = Fraction(passed * has_answered)
        else:
            passed, slips, total = _count(item, summaries, own_item)
            share = Fraction(1) if flawless else _share(problem, item, passed, slips, total)
        if problem.is_per_case and not has_answered and item.checks != "answer":
            passed, total, share = 0, 0, Fraction(0)
        worth = Fraction(item.points) * scale
        items.append(ItemScore(item, worth * share, worth, passed, total, slips, share))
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
        points, tuple(items), passes, has_evidence, capped, breaks_rules, faults.SLIPS & found
    )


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
            is_slip = item.checks == "answer" and not faults.SLIPS.isdisjoint(summary.faults)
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


def never_answers(problem: Problem, verdicts: Iterable[Verdict]) -> bool:
    """A script that always stops before any answer earns nothing, whatever its function does."""
    scripts = [v for v in verdicts if v.case.runs_script and v.faults != ("unrun",)]
    return bool(scripts and not problem.kind.also_runs) and all(
        v.faults in (("exited_early",), ("died",)) or (not v.call and "exception" in v.faults)
        for v in scripts
    )


def _evidence(problem: Problem, verdicts: Sequence[Verdict]) -> Fraction:
    """A constant, a guess or a rote answer is right no more often than by chance."""
    if never_answers(problem, verdicts):
        return Fraction(0)
    ran = [v for v in verdicts if v.item and v.observation.stop != "unrun"]
    if problem.kind.is_thorough:
        return _kappa(_wholes(problem, ran))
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


def _wholes(problem: Problem, verdicts: Sequence[Verdict]) -> list[tuple[str, tuple[str, ...]]]:
    """All that each case gave, against all that was found right for cases with its answer."""
    pairs = []
    right: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for v in verdicts:
        checks, run = v.case.checks, v.run or [v.observation]
        expected = ascii([check._replace(item="", packed=b"", message="") for check in checks])
        given = ascii(list(map(_gist, checks, run)))
        pairs.append((given, expected))
        if _is_right_at_heart(problem, v):
            right[expected][given] = None
    return [(given, tuple(right[expected])) for given, expected in pairs]


def _gist(check: Check, seen: Observation) -> tuple[object, ...]:
    printed = "" if check.lines is None else seen.compared_output
    return (
        seen.value,
        seen.plain,
        seen.after,
        printed,
        seen.error and seen.error.type_name,
        seen.is_failure,
        seen.written,
    )


def _is_right_at_heart(problem: Problem, verdict: Verdict) -> bool:
    charged = {_fault_of(item) for item in problem.rubric if item.checks in ("key", "changes")}
    return {*faults.OF_FORM, faults.CHANGED_ARGUMENTS, *charged}.issuperset(verdict.faults)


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
