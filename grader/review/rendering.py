"""The page's templates. They escape as the reports' templates do, and can use their macros."""

from functools import cache

import jinja2
from flask import url_for

from grader.marks.clashes import value_text
from grader.report.proved_repairs import repair_rows
from grader.report.templating import environment
from grader.review import edits
from grader.review.context import context
from grader.review.queue import questions


@cache
def _templates() -> jinja2.Environment:
    reports = environment()
    assert reports.loader
    loader = jinja2.ChoiceLoader([jinja2.PackageLoader("grader.review"), reports.loader])
    own = reports.overlay(loader=loader, bytecode_cache=None)
    own.globals = reports.globals | {
        "url_for": url_for,
        "repair_rows": repair_rows,
        "value_text": value_text,
    }
    return own


def render(name: str, **values: object) -> str:
    """The caller holds the workspace's lock."""
    here = context()
    workspace, students = here.workspace, here.students
    return (
        _templates()
        .get_template(f"{name}.html")
        .render(
            context=here,
            workspace=workspace,
            students=students,
            edits=edits,
            questions=questions(workspace, students),
            unmarked=list(filter(workspace.problems_to_mark, students)),
            pending=sum(student["score"] is None for student in students),
            **values,
        )
    )


def render_message(message: str) -> str:
    with context().workspace.lock:
        return render("message", message=message)
