"""A student's automatic results: taking decisions off them, and putting a picked file in."""

from collections.abc import Mapping
from fractions import Fraction

from grader.marks.records import CodeLine
from grader.results import Choice, ProblemResult, RubricRow, StudentResult, rounded
from grader.sheets import loose_id


def exact_maximum(whole: ProblemResult | StudentResult | RubricRow) -> Fraction:
    # Through its decimal spelling, so that 0.1 is a tenth.
    return Fraction(str(whole["max_score"]))


def shown(mark: Fraction | None, whole: ProblemResult | StudentResult) -> float | None:
    return None if mark is None else rounded(mark, exact_maximum(whole))


def exact_score(problem: ProblemResult) -> Fraction | None:
    return None if problem["exact_score"] is None else Fraction(problem["exact_score"])


def manual_rows(problem: ProblemResult) -> list[RubricRow]:
    return [row for row in problem.get("rubric", ()) if row.get("manual")]


def source_line(problem: ProblemResult, line: CodeLine) -> int | None:
    """Where a line stands in the problem's source; None if there is no such line."""
    if line.cell is not None:
        cells, wanted = problem["cells"], [line.cell, line.number]
        return cells.index(wanted) + 1 if wanted in cells else None
    source = problem["source"]
    length = source.removesuffix("\n").count("\n") + 1 if source else 0
    return line.number if 0 < line.number <= length else None


def before_any_decision(student: StudentResult) -> StudentResult:
    choices = student.get("choices", {})
    problems = [
        choices[problem["id"]]["unpicked"] if problem["id"] in choices else _undecided(problem)
        for problem in student["problems"]
    ]
    automatic = _with_problems(student, problems)
    automatic.pop("clashes", None)
    return automatic | {"adjustments": []}


def _undecided(problem: ProblemResult) -> ProblemResult:
    undecided = problem | {"score": shown(exact_score(problem), problem)}
    undecided.pop("decision", None)
    if manual_rows(problem):
        undecided["rubric"] = [row.copy() for row in problem["rubric"]]
        for row in manual_rows(undecided):
            row["score"] = 0.0
            row.pop("marked", None)
            row.pop("how", None)
    return undecided


def is_named(file: str | None, pick: str) -> bool:
    """Whether a pick names this file. It may leave out the folders."""
    return f"/{loose_id(file or '')}".endswith(f"/{loose_id(pick)}")


def picked_result(choice: Choice, pick: str) -> ProblemResult | None:
    files = choice["files"]
    named = [pick] if pick in files else [name for name in files if is_named(name, pick)]
    return files[named[0]] if len(named) == 1 else None


def with_picks(student: StudentResult, picks: Mapping[str, str]) -> StudentResult:
    """`picks` is by problem id. One of a file that has not been graded changes nothing."""
    choices = student.get("choices", {})
    if not picks.keys() & choices.keys():
        return student
    picked = {key: picked_result(choices[key], picks[key]) for key in picks.keys() & choices.keys()}
    return _with_problems(student, [picked.get(each["id"]) or each for each in student["problems"]])


def _with_problems(student: StudentResult, problems: list[ProblemResult]) -> StudentResult:
    marks = [mark for mark in map(exact_score, problems) if mark is not None]
    score = shown(sum(marks, Fraction()), student) if len(marks) == len(problems) else None
    return {**student, "problems": problems, "score": score, "automatic_score": score}
