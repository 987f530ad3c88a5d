"""What an instructor wants to know about a whole class."""

import json
from typing import NamedTuple

from grader.report.wording import kind_title, out_of
from grader.results import Example, Finding, ProblemResult, Results, StudentResult

# These are alike by their nature, whatever the program would go on to answer.
_GROUPED_BY_KIND = frozenset({"syntax_error", "missing", "missing_function"})
_PENDING = {"grader_error": "The grader failed", "needs_review": "Needs review"}


class Concern(NamedTuple):
    """One reason why a student needs a person."""

    student: StudentResult
    kind: str  # grader_error, needs_review or provisional
    label: str
    problems: list[str]
    reason: str
    detail: str | None


class Member(NamedTuple):
    student: StudentResult
    problem: ProblemResult
    finding: Finding


class Group(NamedTuple):
    basis: str  # mistake, behaviour, kind or note
    title: str
    members: list[Member]
    smallest: Member  # the one with the smallest example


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
            reason = f"A syntax error; it would score {would} after small repairs."
            detail = "\n".join(
                f"{repair['what']}\n- {repair['before']}\n+ {repair['after']}"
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
            if problem["status"] not in ("passed", "failed"):
                continue
            items = rates[problem["id"]]
            for row in problem["rubric"]:
                earned = row["score"] >= row["max_score"] and row["passed"] == row["total"]
                rate = items.get(row["id"], Rate(row["title"], 0, 0))
                items[row["id"]] = Rate(rate.title, rate.passed + earned, rate.total + 1)
    return {problem: list(items.values()) for problem, items in rates.items() if items}


def groups(results: Results) -> list[Group]:
    """The class by mistake, the largest group first. A student can be in several."""
    grouped: dict[tuple[str, str, str], list[Member]] = {}
    for student in results["students"]:
        for problem in student["problems"]:
            for finding in problem["findings"]:
                if finding["kind"] in _PENDING:
                    continue
                members = grouped.setdefault((*_likeness(problem, finding), problem["id"]), [])
                if not members or members[-1].student is not student:
                    members.append(Member(student, problem, finding))
    found = []
    for (basis, _, _), members in grouped.items():
        smallest = min(members, key=lambda member: _size(member.finding["example"]))
        titles = {member.finding["title"] for member in members}
        shares_title = basis == "mistake" or len(titles) == 1
        title = smallest.finding["title"] if shares_title else kind_title(smallest.finding["kind"])
        found.append(Group(basis, title, members, smallest))
    return sorted(found, key=_teaching_order)


def _teaching_order(group: Group) -> tuple[bool, int, bool]:
    """Work not handed in comes last, however common: there is nothing in it to teach."""
    missing = group.smallest.finding["kind"] == "missing"
    return missing, -len(group.members), group.basis != "mistake"


def _likeness(problem: ProblemResult, finding: Finding) -> tuple[str, str]:
    if not finding["costs_points"]:
        return "note", finding["kind"]
    if finding["mistake"]:
        return "mistake", finding["mistake"]
    if problem["behaviour"] and finding["kind"] not in _GROUPED_BY_KIND:
        return "behaviour", f"{problem['behaviour']} {finding['title']}"
    return "kind", finding["kind"]


def _size(example: Example | None) -> float:
    if example is None:
        return float("inf")
    if example["args"] is not None:
        return len(json.dumps(example["args"]))
    # A direct call makes a clearer example than a whole script's run, however short.
    return 1e9 + len(example["stdin"] or example["call"] or "")
