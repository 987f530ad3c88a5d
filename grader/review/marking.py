"""The pages about one student: their code to mark, and what they will see."""

from typing import NamedTuple

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.marks.clashes import not_overruled
from grader.marks.records import Override, TypedRow
from grader.report.student_page import render_student_page
from grader.report.wording import unmarked_items
from grader.results import ProblemResult, StudentResult
from grader.review.code import shown_lines, shown_modules
from grader.review.context import context, problem_of, up_to_date
from grader.review.queue import files_to_pick
from grader.review.rendering import render

routes = Blueprint("marking", __name__)
# A report has a security policy of its own, which cannot name who may frame it.
REPORT_HEADERS = {"Content-Security-Policy": "frame-ancestors 'self'"}


class Decision(NamedTuple):
    row: Override
    entry: TypedRow
    line: int | None  # where it stands now
    module: str | None
    is_outdated: bool


@routes.get("/student/<int:number>")
@up_to_date
def student(number: int) -> ResponseReturnValue:
    here = context()
    real = here.student(number)
    if "problem" not in request.args:  # The address pins it, or marking it would swap the page.
        to_mark = next(filter(unmarked_items, real["problems"]), real["problems"][0])
        return redirect(url_for("marking.student", number=number, problem=to_mark["id"]))
    problem = problem_of(real, request.args["problem"])
    shown = here.as_shown(real)
    shown_problem = problem_of(shown, problem["id"])
    belonging = here.workspace.belonging(real)
    decisions = [
        Decision(
            row,
            here.workspace.entry(row.marker, row.line),
            belonging.line(row),
            row.code_line.module if row.code_line else None,
            belonging.is_outdated(row),
        )
        for row in not_overruled(here.workspace.rows(real["id"]))
        if row.problem in (None, problem["id"])
    ]
    files = files_to_pick(here.workspace.settler.automatic[real["id"]], problem)
    return render(
        "marking",
        student=real,
        problem=problem,
        shown=shown_problem,
        notes=shown["notes"],
        lines=shown_lines(shown_problem),
        modules=shown_modules(shown_problem),
        decisions=decisions,
        files=[(number, here.text_shown(real, file)) for number, file in enumerate(files)],
        next_to_mark=_next_to_mark(real, problem),
        **_neighbours(real, "marking.student", problem=problem["id"]),
    )


@routes.get("/student/<int:number>/preview")
@up_to_date
def preview(number: int) -> ResponseReturnValue:
    real = context().student(number)
    return render("preview", student=real, **_neighbours(real, "marking.preview"))


@routes.get("/student/<int:number>/page")
@up_to_date
def students_page(number: int) -> ResponseReturnValue:
    page = render_student_page(
        context().workspace.heading, context().as_shown(context().student(number))
    )
    return Response(page.encode("utf-8", "backslashreplace"), headers=REPORT_HEADERS)


def _neighbours(
    current: StudentResult, endpoint: str, problem: str | None = None
) -> dict[str, object]:
    numbers = list(map(context().number, context().students))
    at = numbers.index(context().number(current))
    return {
        "place": at + 1,
        "previous": url_for(endpoint, number=numbers[at - 1], problem=problem),
        "following": url_for(endpoint, number=numbers[(at + 1) % len(numbers)], problem=problem),
    }


def _next_to_mark(current: StudentResult, problem: ProblemResult) -> str | None:
    """It keeps to one problem while any of that is left, as marking is then more even."""
    students = context().students
    at = next(number for number, each in enumerate(students) if each is current)
    waiting = [
        (student, key)
        for student in students[at + 1 :] + students[: at + 1]
        for key in context().workspace.problems_to_mark(student)
        if not (student is current and key == problem["id"])
    ]
    if not waiting:
        return None
    student, chosen = min(waiting, key=lambda pair: pair[1] != problem["id"])
    return url_for("marking.student", number=context().number(student), problem=chosen)
