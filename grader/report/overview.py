"""What an instructor wants to know about a whole class."""

from typing import NamedTuple

from grader.report.wording import kind_title, out_of
from grader.results import ProblemResult, Results, StudentResult

_PENDING = {"grader_error": "The grader failed", "needs_review": "Needs review"}


class Concern(NamedTuple):
    """One reason why a student needs a person."""

    student: StudentResult
    kind: str  # grader_error, needs_review or provisional
    label: str
    problems: list[str]
    reason: str
    detail: str | None


class Rate(NamedTuple):
    title: str
    passed: int
    total: int


class Bar(NamedTuple):
    label: str
    students: int


def scores(results: Results) -> list[float]:
    return [student["score"] for student in results["students"] if student["score"] is not None]


def mean_text(results: Results) -> str | None:
    marks = scores(results)
    if not marks:
        return None
    maximum = max(student["max_score"] for student in results["students"])
    mean = sum(marks) / len(marks)
    # Rounding must not turn nearly full marks into full marks.
    return out_of(min(mean, maximum - 0.01) if mean < maximum else mean, maximum)


def has_full_marks(student: StudentResult) -> bool:
    return student["score"] is not None and student["score"] >= student["max_score"]


def problem_titles(results: Results) -> dict[str, str]:
    return {
        problem["id"]: problem["title"]
        for student in results["students"]
        for problem in student["problems"]
    }


def concerns(results: Results) -> list[Concern]:
    """The grader's failures, then files to review, then provisional scores to accept."""
    urgency = [*_PENDING, "provisional"]
    found = [concern for student in results["students"] for concern in concerns_of(student)]
    return sorted(found, key=lambda concern: urgency.index(concern.kind))


def concerns_of(student: StudentResult) -> list[Concern]:
    found: dict[tuple[str, str], Concern] = {}
    for problem in student["problems"]:
        first = problem["findings"][0] if problem["findings"] else None
        kind: str = problem["status"]
        if kind in _PENDING and problem["score"] is None and student["score"] is None:
            label, reason = _PENDING[kind], first["message"] if first else kind_title(kind)
            detail = first["for_instructor"] if first else None
        elif _awaits_acceptance(student, problem):
            kind, label = "provisional", "Provisional score"
            would = out_of(problem["provisional_score"], problem["max_score"])
            cause = (
                "A syntax error"
                if problem["status"] == "syntax_error" or not first
                else first["title"]
            )
            reason = f"{cause}; it would score {would} after small repairs."
            detail = "\n".join(
                f"{repair['what']}\n- {repair['before']}\n+ {repair['after']}"
                if repair["before"] != repair["after"]
                else f"{repair['what']}\n  {repair['before']}"
                for repair in problem["repairs"]
            )
        else:
            continue
        # One damaged archive is one thing to deal with, however many problems it held.
        concern = Concern(student, kind, label, [], reason, detail or None)
        key = (kind, problem["id"] if kind == "provisional" else reason)
        found.setdefault(key, concern).problems.append(problem["id"])
    return list(found.values())


def _awaits_acceptance(student: StudentResult, problem: ProblemResult) -> bool:
    decided = any(
        adjustment["kind"] in ("set", "accept") and adjustment["problem"] in (None, problem["id"])
        for adjustment in student["adjustments"]
    )
    return not decided and (problem["provisional_score"] or 0) > (problem["score"] or 0)


def histogram(results: Results) -> list[Bar]:
    """Tenths of the maximum, with full marks in a bar of their own."""
    counts = [0] * 11
    for student in results["students"]:
        if has_full_marks(student):
            counts[10] += 1
        elif student["score"] is not None and student["max_score"] > 0:
            tenth = int(round(10 * student["score"] / student["max_score"], 9))
            counts[min(9, max(0, tenth))] += 1
    labels = [*(f"{10 * tenth}–{10 * tenth + 9}" for tenth in range(10)), "100"]
    return [Bar(label, count) for label, count in zip(labels, counts, strict=True)]


def pass_rates(results: Results) -> dict[str, list[Rate]]:
    """For each problem, how many of the programs that compile earned each rubric item in full."""
    rates: dict[str, dict[str, Rate]] = {problem: {} for problem in problem_titles(results)}
    for student in results["students"]:
        for problem in student["problems"]:
            if problem["status"] not in ("passed", "failed") or problem["repairs"]:
                continue
            items = rates[problem["id"]]
            for row in problem["rubric"]:
                earned = row["score"] >= row["max_score"] and row["passed"] == row["total"]
                rate = items.get(row["id"], Rate(row["title"], 0, 0))
                items[row["id"]] = Rate(rate.title, rate.passed + earned, rate.total + 1)
    return {problem: list(items.values()) for problem, items in rates.items() if items}
