"""Which of a student's attempts counts, in a course that takes the best."""

from fractions import Fraction

from grader.marks.automatic import exact_maximum, exact_score, matched, with_problems
from grader.marks.late import Deadline, Lateness
from grader.results import FindingResult, ProblemResult, StudentResult
from grader.sheets import number_text

_EARLIER_COUNTS = "An earlier attempt counts, since your last one would not have scored more."


def best_attempt(deadline: Deadline) -> StudentResult:
    """By the automatic mark, less its penalty. Of equals, the newest that spends least."""
    last, terms = deadline.student, deadline.student["terms"]
    if not (terms and terms["counts_best"]) or last["automatic_score"] is None:
        return last

    def merit(attempt: StudentResult) -> tuple[Fraction, int]:
        late = deadline.lateness(attempt) or Lateness("")
        return max(sum(map(_at_most, attempt["problems"])) - late.cost, Fraction()), -late.slip_days

    attempts = [last, *(matched(last, each) for each in reversed(last["attempts"]))]
    best = max((each for each in attempts if each["score"] is not None), key=merit)
    if best is not last:
        best = best | {"notes": [_EARLIER_COUNTS, *best["notes"]]}
    # Only an attempt that needs a person can be above the best.
    if rivals := [each for each in attempts if merit(each)[0] > merit(best)[0]]:
        return with_problems(best, [_waiting_for(rivals, each) for each in best["problems"]])
    return best


def _at_most(problem: ProblemResult) -> Fraction:
    score = exact_score(problem)
    return exact_maximum(problem) if score is None else score


def _waiting_for(rivals: list[StudentResult], problem: ProblemResult) -> ProblemResult:
    """The problem is left to a person if it needs one in any of those attempts."""
    unmarked = [
        (str(rival["submitted_at"]).replace("T", " "), theirs)
        for rival in rivals
        for theirs in rival["problems"]
        if theirs["id"] == problem["id"] and theirs["exact_score"] is None
    ]
    if not unmarked:
        return problem
    earns = number_text(problem["score"] or 0)
    reasons: list[FindingResult] = []
    for when, theirs in unmarked:
        told = f"This attempt earns {earns} here. Another, of {when}, may earn more."
        for each in theirs["findings"][:1]:
            reasons.append(each | {"message": f"{told} About that other one: {each['message']}"})
    return {
        **problem,
        "status": "needs_review",
        "score": None,
        "exact_score": None,
        "provisional_score": None,
        "exact_provisional_score": None,
        "findings": [*reasons, *problem["findings"]],
    }
