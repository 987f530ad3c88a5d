"""Saves a decision, and says truly what has come of it."""

from flask.typing import ResponseReturnValue

from grader.errors import UnusableError
from grader.marks.clashes import not_overruled, sets_aside
from grader.marks.editing import RowEdit
from grader.report.wording import out_of, problem_mark
from grader.results import StudentResult
from grader.review import edits
from grader.review.context import context


def saved(label: str, student: StudentResult | None, changes: list[RowEdit]) -> ResponseReturnValue:
    here = context()
    workspace, decided = here.workspace, edits.decided_in(here.workspace, changes)
    for about, row in decided:
        if not_overruled([*workspace.rows(about["id"]), row])[-1:] != [row]:
            raise UnusableError(f"The instructor has overruled this for {here.name(about)}.")
    noted = edits.noting_the_work(workspace, decided)
    step = here.history.decide(label, student["id"] if student else None, [*changes, *noted])
    if student is None:
        message = f"Saved. {here.described(step)}."
    else:
        now = workspace.students[student["id"]]
        marks = ", ".join(f"{each['id']} {problem_mark(each)}" for each in now["problems"])
        detail = f" ({marks})" if now["score"] is None and len(now["problems"]) > 1 else ""
        message = f"Saved. {here.name(now)}: {out_of(now['score'], now['max_score'])}{detail}."
    cautions = _cautions([workspace.students[key] for key in step.students], decided)
    return {"message": " ".join([message, *cautions]), "is_caution": bool(cautions)}


def _cautions(students: list[StudentResult], decided: list[edits.Decided]) -> list[str]:
    workspace = context().workspace
    is_idle = any(
        other.action == "set" and sets_aside(other, row, student)
        for student, row in decided
        for other in not_overruled(workspace.rows(student["id"]))
    )
    wholes = [each for student in students for each in (student, *student["problems"])]
    cautions = []
    if any(student["clashes"] for student in students):
        cautions.append("Two people's decisions clash, so the mark is pending. See the queue.")
    elif is_idle:
        cautions.append("It changes nothing while the mark that was set stands.")
    if any((each["score"] or 0) > each["max_score"] for each in wholes):
        cautions.append("That is above the maximum.")
    return cautions
