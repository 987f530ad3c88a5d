"""What a grading platform is told of a mark, since none of them can hold a pending one."""

from grader.report import wording
from grader.report.plain import one_line
from grader.results import ProblemResult, StudentResult


def name_of(problem: ProblemResult) -> str:
    name = one_line(f"{problem['id']}: {problem['title']}")
    return f"{name} (PENDING, not a zero)" if problem["score"] is None else name


def has_passed(problem: ProblemResult) -> bool:
    return problem["score"] is not None and not wording.lost_points(problem)


def why_not_final(student: StudentResult) -> str | None:
    pending = [problem["id"] for problem in student["problems"] if problem["score"] is None]
    if not pending:
        return None
    return (
        f"NOT A FINAL MARK. Pending, and left out of the total: {', '.join(pending)}. "
        "That is not a zero. Read why below, then submit again or tell your instructor."
    )
