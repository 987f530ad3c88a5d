"""A student's automatic results: their exact marks, and what a pick of a file makes of them."""

from collections.abc import Mapping
from fractions import Fraction

from grader.marks.records import CodeLine
from grader.results import Matching, ProblemResult, RubricRow, StudentResult, rounded
from grader.sheets import loose_id


def exact_maximum(whole: ProblemResult | StudentResult | RubricRow) -> Fraction:
    # Through its decimal spelling, so that 0.1 is a tenth.
    return Fraction(str(whole["max_score"]))


def shown(mark: Fraction | None, whole: ProblemResult | StudentResult) -> float | None:
    return None if mark is None else rounded(mark, exact_maximum(whole))


def exact_score(problem: ProblemResult) -> Fraction | None:
    return None if problem["exact_score"] is None else Fraction(problem["exact_score"])


def manual_rows(problem: ProblemResult) -> list[RubricRow]:
    return [row for row in problem["rubric"] if row["manual"]]


def lines_of(problem: ProblemResult, module: str | None) -> list[str]:
    """Of the problem's source, or of the module that is named."""
    modules = (each["source"] for each in problem["modules"] if each["file"] == module)
    source = next(modules, None) if module else problem["source"]
    return source.removesuffix("\n").split("\n") if source else []


def source_line(problem: ProblemResult, line: CodeLine) -> int | None:
    """Where a line stands in the problem's source, or in its module; None if there is none."""
    if line.cell is not None:
        cells, wanted = problem["cells"], [line.cell, line.number]
        return cells.index(wanted) + 1 if wanted in cells else None
    return line.number if 0 < line.number <= len(lines_of(problem, line.module)) else None


def is_named(file: str | None, pick: str) -> bool:
    """Whether a pick names this file. It may leave out the folders."""
    return f"/{loose_id(file or '')}".endswith(f"/{loose_id(pick)}")


def matching_of(student: StudentResult, picks: Mapping[str, str]) -> Matching:
    return {
        "picks": dict(picks),
        "problems": student["problems"],
        "submitted_at": student["submitted_at"],
        "notes": student["notes"],
        "unmatched": student["unmatched"],
    }


def find_matching(student: StudentResult, picks: Mapping[str, str]) -> Matching | None:
    return next((each for each in student["matchings"] if each["picks"] == picks), None)


def with_picks(student: StudentResult, picks: Mapping[str, str]) -> StudentResult:
    """`picks` is by problem id. One of a file that has not been graded changes nothing."""
    if not picks:
        return student
    if matching := find_matching(student, picks):
        return matched(student, matching)
    # The download has not been read with just these picks, so each stands for its own problem.
    problems = [
        _graded_before(student, problem["id"], picks[problem["id"]]) or problem
        if problem["id"] in picks
        else problem
        for problem in student["problems"]
    ]
    return with_problems(student, problems)


def _graded_before(student: StudentResult, problem_id: str, pick: str) -> ProblemResult | None:
    records = (student, *student["matchings"])
    graded = (problem for each in records for problem in each["problems"])
    by_file = {
        problem["file"]: problem
        for problem in (*student["candidates"].get(problem_id, ()), *graded)
        if problem["id"] == problem_id and is_named(problem["file"], pick)
    }
    return by_file.get(pick) or (by_file.popitem()[1] if len(by_file) == 1 else None)


def matched(student: StudentResult, matching: Matching) -> StudentResult:
    return with_problems(student, matching["problems"]) | {
        "submitted_at": matching["submitted_at"],
        "notes": matching["notes"],
        "unmatched": matching["unmatched"],
    }


def with_problems(student: StudentResult, problems: list[ProblemResult]) -> StudentResult:
    marks = [mark for mark in map(exact_score, problems) if mark is not None]
    score = shown(sum(marks, Fraction()), student) if len(marks) == len(problems) else None
    return {**student, "problems": problems, "score": score, "automatic_score": score}
