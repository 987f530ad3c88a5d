"""What an instructor wants to know about a whole class."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.report import wording
from grader.results import ProblemResult, Results, StudentResult, is_forfeit

_LABELS = {  # the most urgent first
    "grader_error": "The grader failed",
    "clash": "Markers disagree",
    "needs_review": "Needs review",
    "provisional": "Provisional score",
    "unmatched": "Unmatched file",
    "outdated": "New work since a decision",
    "manual": "To mark by hand",
}


class Concern(NamedTuple):
    """One reason why a student needs a person."""

    student: StudentResult
    kind: str  # a key of _LABELS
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
    return wording.out_of(min(mean, maximum - 0.01) if mean < maximum else mean, maximum)


def has_full_marks(student: StudentResult) -> bool:
    return student["score"] is not None and student["score"] >= student["max_score"]


def problem_titles(results: Results) -> dict[str, str]:
    return {
        problem["id"]: problem["title"]
        for student in results["students"]
        for problem in student["problems"]
    }


def concerns(results: Results) -> list[Concern]:
    """The most urgent first."""
    found = [concern for student in results["students"] for concern in concerns_of(student)]
    return sorted(found, key=lambda concern: [*_LABELS].index(concern.kind))


def concerns_of(student: StudentResult) -> list[Concern]:
    found: dict[tuple[str, str], Concern] = {}
    for problem in student["problems"]:
        for kind, reason, detail in _open_questions(student, problem):
            # One damaged archive is one thing to deal with, however many problems it held.
            concern = Concern(student, kind, _LABELS[kind], [], reason, detail or None)
            key = (kind, problem["id"] if kind == "provisional" else reason)
            found.setdefault(key, concern).problems.append(problem["id"])
    clashes = [
        Concern(
            student, "clash", _LABELS["clash"], [each["problem"] or "total"], each["text"], None
        )
        for each in student["clashes"]
    ]
    outdated = (
        each["problem"] or "total" for each in student["adjustments"] if each["is_outdated"]
    )
    if places := list(dict.fromkeys(outdated)):
        reason = "The work has changed since this was decided. The decisions still count."
        found["outdated", ""] = Concern(
            student, "outdated", _LABELS["outdated"], places, reason, None
        )
    return [*clashes, *found.values()]


def free_candidates(student: StudentResult, problem: ProblemResult) -> list[ProblemResult]:
    """The results of the files that could be picked for a problem."""
    candidates = student["candidates"].get(problem["id"], [])
    if problem["status"] != "missing":
        return candidates
    taken = {each["file"] for each in student["problems"]}
    return [each for each in candidates if each["file"] not in taken]


def standing(student: StudentResult) -> str:
    """In a word: graded, provisional, or why there is no mark."""
    if student["score"] is not None:
        return "provisional" if concerns_of(student) else "graded"
    failed = any(concern.kind == "grader_error" for concern in concerns_of(student))
    return "grader_error" if failed else "needs_review"


def _open_questions(
    student: StudentResult, problem: ProblemResult
) -> Iterator[tuple[str, str, str | None]]:
    """The kind, the reason and the detail of each."""
    is_disputed = any(each["problem"] == problem["id"] for each in student["clashes"])
    if is_disputed:
        return
    first = problem["findings"][0] if problem["findings"] else None
    status = problem["status"]
    if status in ("grader_error", "needs_review") and problem["score"] is None:
        if not wording.is_in_the_total(problem):
            reason = first["message"] if first else wording.kind_title(status)
            yield status, reason, first["for_instructor"] if first else None
        return
    is_open = status == "missing" and not problem["decision"]
    if is_open and (files := [str(each["file"]) for each in free_candidates(student, problem)]):
        names = ", ".join(files)
        yield "unmatched", f"No file was found, but these match no problem: {names}.", None
    if wording.awaits_acceptance(problem):
        would = wording.out_of(problem["provisional_score"], problem["max_score"])
        cause = "A syntax error" if status == "syntax_error" or not first else first["title"]
        detail = "\n".join(
            f"{wording.lines_of_repair(problem, repair).capitalize()}: {repair['what']}\n"
            + (
                f"- {repair['before']}\n+ {repair['after']}"
                if repair["before"] != repair["after"]
                else f"  {repair['before']}"
            )
            for repair in problem["provisional_edits"]
        )
        after = "after small repairs"
        if is_forfeit(problem):
            rule = next(each for each in problem["findings"] if each["kind"] == "breaks_rule")
            cause, after = rule["title"], "but for that"
        yield "provisional", f"{cause}; it would score {would} {after}.", detail
    if items := wording.unmarked_items(problem):
        yield "manual", f"Not marked yet: {', '.join(item['title'] for item in items)}.", None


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
            if problem["status"] not in ("passed", "failed") or problem["provisional_edits"]:
                continue
            items = rates[problem["id"]]
            for row in problem["rubric"]:
                if row["manual"] and not row["marked"]:
                    continue
                earned = row["score"] >= row["max_score"] and row["passed"] == row["total"]
                rate = items.get(row["id"], Rate(row["title"], 0, 0))
                items[row["id"]] = Rate(rate.title, rate.passed + earned, rate.total + 1)
    return {problem: list(items.values()) for problem, items in rates.items() if items}
