"""The requests that give, change and remove comments."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from grader.errors import UnusableError
from grader.marks.automatic import exact_maximum, source_line
from grader.marks.clashes import not_overruled
from grader.marks.editing import ChangedMeanwhileError, RowEdit
from grader.marks.records import CodeLine, TypedRow
from grader.marks.values import read_amount
from grader.report.wording import counted, points
from grader.results import ProblemResult, StudentResult
from grader.review import edits
from grader.review.answering import saved
from grader.review.context import context, problem_of, require_seen, typed, up_to_date

routes = Blueprint("commenting", __name__)


def _typed_points(whole: ProblemResult | StudentResult | None = None) -> str:
    """With its sign: the one that is typed, or else that of the menu beside the number."""
    if not (text := typed("points")):
        return ""
    try:
        amount = read_amount(text)
    except ValueError as error:
        raise UnusableError(edits.sentence(error)) from error
    whole = whole or context().workspace.automatic[0]
    if abs(amount.points(exact_maximum(whole))) > exact_maximum(whole):
        raise UnusableError(f"{text} is more than all of the {points(whole['max_score'])} points.")
    is_deduction = amount.number < 0 or not (text[0] in "+＋" or typed("sign") == "+")
    number = f"{float(abs(amount.number)):.15g}{'%' * amount.is_percentage}"
    return "-" * is_deduction + number if amount.number else ""


def _saved_comment() -> tuple[str, list[RowEdit]]:
    """The one that the form names, or else the one that it writes."""
    workspace = context().workspace
    if name := typed("use"):
        if name not in (each.name for each in edits.usable_comments(workspace)):
            raise ChangedMeanwhileError("That saved comment has been deleted.")
        return name, []
    if not typed("comment"):
        raise UnusableError("Write the comment first.")
    return edits.saving(workspace, _typed_points(), typed("comment"))


def _line(student: StudentResult, problem: ProblemResult) -> CodeLine | None:
    """It is typed as the margin shows it: 7, or 2:3 in a notebook, or sums.py:4 in a module."""
    if not (text := typed("line")):
        return None
    within, _, number = text.rpartition(":")
    modules = {context().text_shown(student, m["file"]): m["file"] for m in problem["modules"]}
    cell = int(within) if within.isdecimal() else None
    line = CodeLine(int(number) if number.isdecimal() else 0, cell, modules.get(within))
    is_placed = line.module or (cell is not None if problem["cells"] else not within)
    if not (is_placed and source_line(problem, line)):
        raise UnusableError(f'There is no line "{text}". Give it as the margin shows it.')
    return line


def _has(student: StudentResult, problem_id: str, name: str) -> bool:
    rows = not_overruled(context().workspace.rows(student["id"]))
    return any((row.saved_as, row.problem) == (name, problem_id) for row in rows)


@routes.post("/comment")
@up_to_date
def comment() -> ResponseReturnValue:
    workspace, student = context().workspace, context().student(typed("number"))
    problem = problem_of(student, typed("problem"))
    require_seen(edits.work_version(student, problem))
    line, changes = _line(student, problem), list[RowEdit]()
    place, amount = edits.place_of(problem, line), "" if typed("use") else _typed_points(problem)
    if typed("use") or typed("save"):
        name, changes = _saved_comment()
        if not line and _has(student, problem["id"], name):
            raise UnusableError("The student already has this comment. Give a line to repeat it.")
        entry = edits.entry_about(student, "use", place, name)
    elif typed("comment") or amount:
        action = "adjust" if amount else "comment"
        entry = edits.entry_about(student, action, place, amount, typed("comment"))
    else:
        raise UnusableError("Write the comment first.")
    if entry in workspace.file_of(workspace.marker).entries.values():
        raise UnusableError("The student already has this comment there.")
    changes.append(RowEdit(workspace.marker, None, entry))
    where = problem["id"] + (f" line {line.number}" if line else "")
    return saved(f"Commented ({where})", student, changes)


@routes.post("/comment-on-many")
@up_to_date
def comment_on_many() -> ResponseReturnValue:
    """They share a saved comment, so that it can be changed for all of them at once."""
    workspace = context().workspace
    name, changes = _saved_comment()
    students = {str(context().number(student)): student for student in workspace.share}
    given = set()
    for number, key, line, seen in (each.split(" ") for each in request.form.getlist("member")):
        student = students.get(number) or abort(404)
        problem = problem_of(student, key)
        require_seen(edits.work_version(student, problem), seen)
        if not _has(student, key, name):
            at = edits.code_line(problem, int(line)) if typed("at_line") and int(line) else None
            place = edits.place_of(problem, at)
            entry = edits.entry_about(student, "use", place, name)
            changes.append(RowEdit(workspace.marker, None, entry))
            given.add(number)
    if not given:
        raise UnusableError("No one is ticked who does not have this comment already.")
    return saved(f"Gave a comment to {counted(len(given), 'student')}", None, changes)


@routes.post("/save-comment")
@up_to_date
def save_comment() -> ResponseReturnValue:
    return saved("Added a saved comment", None, _saved_comment()[1])


@routes.post("/change-row")
@up_to_date
def change_row() -> ResponseReturnValue:
    """Rewords or removes a row. A saved comment's uses go with it."""
    workspace = context().workspace
    rows = (
        (marker, line, entry)
        for marker, file in workspace.files.items()
        if workspace.may_change(marker)
        for line, entry in file.entries.items()
        if entry.action == typed("action") and edits.row_key(marker, entry) == typed("seen")
    )
    if not (found := next(rows, None)):
        raise ChangedMeanwhileError("This was changed in another tab or in the files.")
    marker, line, old = found
    student = context().student(typed("number")) if typed("number") else None
    new = None if typed("remove") else _reworded(old, student, marker, line)
    # A marker's file may come again, so what the instructor changes in it goes in their own.
    if marker == workspace.marker:
        changes = [*([] if new else _uses_removed(marker, line)), RowEdit(marker, old, new)]
    elif student:
        theirs = (r for r in workspace.rows(student["id"]) if (r.marker, r.line) == (marker, line))
        changes = [*edits.overruling(workspace, student, theirs), RowEdit(None, None, new)]
    else:
        changes = [
            RowEdit(None, None, (new or abort(400))._replace(problem=f"{marker}/{old.problem}"))
        ]
    removed = "Deleted a saved comment" if old.action == "save" else "Removed a decision"
    return saved("Changed a comment" if new else removed, student, changes)


def _reworded(
    old: TypedRow, student: StudentResult | None, marker: str | None, line: int
) -> TypedRow:
    workspace, problem = context().workspace, None
    for row in workspace.rows(student["id"]) if student else ():
        if student and (row.marker, row.line) == (marker, line) and row.problem:
            problem = problem_of(student, row.problem)
            # The new row is about today's code, so it names the line that it stands at now.
            at = workspace.belonging(student).line(row)
            module = row.code_line.module if row.code_line else None
            place = edits.place_of(problem, edits.code_line(problem, at, module) if at else None)
            old = old._replace(problem=place) if row.student else old
    new = old._replace(value=_typed_points(problem or student), comment=typed("comment"))
    if old.action != "save":
        new = new._replace(action="adjust" if new.value else "comment")
    if not (new.comment or new.action == "adjust"):
        raise UnusableError("Write the comment first.")
    return new


def _uses_removed(marker: str | None, line: int) -> list[RowEdit]:
    """Of the saved comment on that line, if there is one."""
    workspace, changes = context().workspace, []
    for each, uses in edits.uses_of(workspace).items():
        if (each.marker, each.line) == (marker, line):
            if any(use.marker != marker for use in uses):
                raise UnusableError("An assistant has used it. Change it instead.")
            changes += [RowEdit(marker, workspace.entry(marker, use.line), None) for use in uses]
    return changes
