"""Says in a sentence or two how each rubric item's points arose."""

from fractions import Fraction

from grader.judge.faults import KEPT_STATE, OTHER_MESSAGE, UNASKED_VALUE, WRONG_FORM, WRONG_LABEL
from grader.judge.scoring import ALL_OR_NOTHING, ItemScore, Score
from grader.suite.records import Problem

_SLIPS = {
    WRONG_FORM: "capitals, spacing or punctuation",
    WRONG_LABEL: "the labels of a chart",
    UNASKED_VALUE: "returning a value",
    OTHER_MESSAGE: "the messages on the screen",
    KEPT_STATE: "what is kept from earlier calls",
}


def how_it_arose(problem: Problem, score: Score, row: ItemScore) -> str:
    sentence = _before_any_cap(problem, score, row)
    if not (score.capped and row.share):
        return sentence
    if score.has_evidence:
        scale = float(row.earned / (row.worth * row.share))
        return f"{sentence} That is scaled to {scale:.0%}, since a guess would pass many checks."
    return f"{sentence} But no item earns points until the answers are better than a guess."


def _percent(share: Fraction) -> str:
    """Rounded down, so that less than everything never reads as 100%."""
    return f"{int(share * 1000) / 10:g}%"


def _before_any_cap(problem: Problem, score: Score, row: ItemScore) -> str:
    if row.item.checks == "source":
        if row.share or score.breaks_rules:
            return f"The code {'keeps to' if row.share else 'breaks one of'} the rules."
        return "This counts only once the program passes a check."
    if row.item.style:
        broken = row.total - row.passed
        if not broken:
            waiting = "This counts only once the program passes a check."
            return "The code keeps to every rule of style." if row.share else waiting
        earns = f"earns {_percent(row.share)}" if row.share else "earns nothing"
        return f"The code breaks {broken} of the rules of style. This {earns}."
    if not row.total:
        return "Nothing counted against this." if row.share else problem.kind.when_nothing_counts
    counted = problem.kind.counted(row.passed, row.total)
    if row.share == 1:
        return f"{counted}, which earns all of the points."
    if row.slips:
        how = " or in ".join(_SLIPS[slip] for slip in sorted(score.slips))
        counted += f", and {row.slips:,} differed only in {how}"
    if row.is_weighted:
        return f"{counted}. Each has its own weight, and together they earn {_percent(row.share)}."
    if not row.passed + row.slips:
        return f"{counted}, which earns nothing."
    if problem.is_per_case:
        halved = ", and such a slip earns half of its part" * bool(row.slips)
        return f"{counted}. Each is worth an equal part of the points{halved}."
    if row.item.checks in ALL_OR_NOTHING:
        return f"{counted}, and this item is all or nothing."
    if row.passed + row.slips == row.total:
        return f"{counted}. That slip costs a quarter of the points."
    less = ", less a quarter for the slip" * bool(row.slips)
    right = f"{row.passed + row.slips:,}/{row.total:,}"
    return f"{counted}. With any wrong, an item earns half of its points times {right}{less}."
