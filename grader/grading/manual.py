"""Puts the rubric items that a person marks into results. The engine itself never sees them."""

from fractions import Fraction

from grader.findings import note
from grader.results import ProblemResult, RubricRow, StudentResult, rounded
from grader.suite.records import Problem, Suite


def with_manual_items(student: StudentResult, suite: Suite, is_for_a_class: bool) -> StudentResult:
    """A student who checks their own work has nobody to mark them, so is told what is left out."""
    problems = {problem.id: problem for problem in suite.problems}
    add = _waiting if is_for_a_class else _left_out
    results = [
        add(each, problems[each["id"]]) if problems[each["id"]].manual else each
        for each in student["problems"]
    ]
    graded = [problems[each["id"]] for each in results]
    maximum = sum(_whole(each) if is_for_a_class else Fraction(each.points) for each in graded)
    absent = [
        f'"{title}" cannot be checked here. Your instructor will grade it.'
        for title in suite.left_out
    ]
    return student | {
        "problems": results,
        "max_score": float(maximum),
        "notes": [*student["notes"], *absent],
    }


def _whole(problem: Problem) -> Fraction:
    return Fraction(problem.points) + sum(Fraction(item.points) for item in problem.manual)


def _waiting(result: ProblemResult, problem: Problem) -> ProblemResult:
    rows: list[RubricRow] = [
        {
            "id": item.id,
            "title": item.title,
            "score": 0.0,
            "max_score": rounded(Fraction(item.points), Fraction(item.points)),
            "passed": 0,
            "total": 0,
            "how": "A person marks this, and has not done so yet.",
            "manual": True,
            "marked": False,
        }
        for item in problem.manual
        if result["status"] != "missing"
    ]
    return result | {"max_score": float(_whole(problem)), "rubric": [*result["rubric"], *rows]}


def _left_out(result: ProblemResult, problem: Problem) -> ProblemResult:
    items = ", ".join(
        f'"{item.title}" ({float(Fraction(item.points)):.3g} points)' for item in problem.manual
    )
    message = f"This score leaves out what your instructor marks by hand: {items}."
    told = note("manual", "Part of this is marked by hand", message).stored("", ())
    return {**result, "findings": [*result["findings"], told]}
