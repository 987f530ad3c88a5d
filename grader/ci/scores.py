"""What a grading platform is told of a mark, since none of them can hold a pending one."""

from typing import NamedTuple

from grader.report import wording
from grader.report.plain import one_line
from grader.results import ProblemResult, StudentResult


class Part(NamedTuple):
    """The automatic part of one problem."""

    name: str
    score: float | None  # None while it is pending
    maximum: float
    passed: bool


def part_of(problem: ProblemResult) -> Part:
    name = one_line(f"{problem['id']}: {problem['title']}")
    maximum = round(problem["max_score"] - _by_hand(problem), 2)
    score = wording.automatic_mark(problem) if problem["score"] is None else problem["score"]
    if score is None:
        return Part(f"{name} (PENDING, not a zero)", None, maximum, False)
    passed = problem["status"] == "passed" or not wording.lost_points(problem)
    # Each item's maximum is rounded, so what is left of the problem's can be out by a hair.
    return Part(name, score, score if passed else max(score, maximum), passed)


def why_not_final(student: StudentResult) -> str | None:
    problems = student["problems"]
    reasons = []
    if pending := [problem["id"] for problem in problems if part_of(problem).score is None]:
        reasons.append(
            f"Pending, and left out of the total: {', '.join(pending)}. "
            "That is not a zero. Read why below, then submit again or tell your instructor."
        )
    if by_hand := sum(map(_by_hand, problems)):
        points = wording.points(by_hand)
        reasons.append(f"Your instructor can add up to {points} more, which they mark by hand.")
    return " ".join(["NOT A FINAL MARK.", *reasons]) if reasons else None


def _by_hand(problem: ProblemResult) -> float:
    return sum(item["max_score"] for item in wording.unmarked_items(problem))
