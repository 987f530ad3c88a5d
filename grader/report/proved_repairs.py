"""Proved repairs, as the staff's pages show them."""

from fractions import Fraction
from typing import NamedTuple

from grader.report.wording import line_label
from grader.results import ProblemResult, Results, StudentResult, file_at, place_of
from grader.source.changes import Changes
from grader.source.syntax_fixes import indent_of

LOW = 0.7  # of a problem's points
MOST_ROWS = 24


class NearMiss(NamedTuple):
    student: StudentResult
    problem: ProblemResult


def repair_rows(problem: ProblemResult) -> list[tuple[str, str, str]]:
    """A diff: each row's sign, the student's line number, and its text."""
    repair = problem["repair"]
    if not repair:
        return []
    first = place_of(problem, repair["file"], 0)
    old, rows = file_at(problem, first)["source"].split("\n"), []
    changes = Changes(old, repair["source"].split("\n"))
    for hunk in changes.hunks:
        beside = changes.line_of(hunk) if hunk.start == hunk.end else 0
        context = [(" ", line_label(problem, first + beside), old[beside - 1])] if beside else []
        added = [("+", "", line) for line in hunk.lines]
        removed = range(hunk.start, hunk.end)
        rows += [("−", line_label(problem, first + n + 1), old[n]) for n in removed]
        rows += added + context if beside > hunk.start else context + added
    margin = min((indent_of(text) for _, _, text in rows if text.strip()), default=0)
    rows = [(sign, label, text[margin:]) for sign, label, text in rows]
    rows[:0] = [(" ", "", f"# in {repair['file']}")] if repair["file"] else []
    return rows if len(rows) <= MOST_ROWS else [*rows[:MOST_ROWS], (" ", "", "...")]


def near_misses(results: Results) -> list[NearMiss]:
    """Those who are one line from right and yet scored low, the lowest first."""
    found = [
        NearMiss(student, problem)
        for student in results["students"]
        for problem in student["problems"]
        if (repair := problem["repair"])
        and len(repair["lines"]) == 1
        and problem["status"] == "failed"
        and _share(problem) < LOW
    ]
    return sorted(found, key=lambda each: _share(each.problem))


def _share(problem: ProblemResult) -> float:
    """As it stands, or as the grader gave it while a person has yet to add their part."""
    by_hand = sum(row["max_score"] for row in problem["rubric"] if row["manual"])
    if problem["score"] is not None:
        return problem["score"] / (problem["max_score"] or 1)
    return float(Fraction(problem["exact_score"] or 0)) / (problem["max_score"] - by_hand or 1)
