"""What the failures have in common, for when no known mistake explains them."""

from collections import Counter
from collections.abc import Sequence

from grader.cases import spread
from grader.inquiry import Inquiry
from grader.judge.verdicts import Verdict

MOST_PASSING = 150


def common_ground(inquiry: Inquiry, failing: Sequence[Verdict], passing: Sequence[Verdict]) -> str:
    """A sentence that is true of every failure, or nothing."""
    traits = [inquiry.guide.traits(v.call) for v in failing if v.call]
    if len(traits) < 3 or not passing:
        return ""
    shared = [trait for trait in traits[0] if all(trait in others for others in traits)]
    sample = [v.call for v in spread(passing, MOST_PASSING) if v.call]
    also_passing = Counter(trait for call in sample for trait in inquiry.guide.traits(call))
    distinctive = sorted(
        (t for t in shared if also_passing[t] < 0.8 * len(sample)), key=lambda t: also_passing[t]
    )
    if distinctive:
        return f"In every check that fails this way, {' and '.join(distinctive[:2])}."
    items = {verdict.item for verdict in failing if verdict.item}
    titles = [item.title for item in inquiry.problem.rubric if item.id in items]
    if len(titles) == 1 and any(v.item not in items for v in passing):
        return f'Only checks under "{titles[0]}" fail this way.'
    return ""
