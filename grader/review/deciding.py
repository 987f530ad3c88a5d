"""The requests that decide something about students. Each answers once it is on the disk."""

from fractions import Fraction

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from grader.errors import UnusableError
from grader.grading.picks import graded_like_the_rest
from grader.marks.automatic import exact_maximum, manual_rows, source_line, with_picks
from grader.marks.clashes import reconciled
from grader.marks.editing import ChangedMeanwhileError, Edit
from grader.marks.ledger import picks_in
from grader.marks.records import Amount, CodeLine, Entry
from grader.marks.values import read_amount
from grader.report.wording import counted, out_of, points, problem_mark, unmarked_items
from grader.results import ProblemResult, StudentResult
from grader.review import edits
from grader.review.desk import desk, problem_of, require_instructor, require_seen, typed, up_to_date
from grader.review.queue import files_to_pick

routes = Blueprint("deciding", __name__)

_LABELS = {
    "set": "Set the mark",
    "mark": "Marked",
    "accept": "Accepted the provisional score",
    "decline": "Kept the automatic mark",
    "pick": "Picked a file",
    "extend": "Gave an extension",
}


def saved(label: str, student: StudentResult | None, changes: list[Edit]) -> ResponseReturnValue:
    here = desk()
    here.history.decide(label, student["id"] if student else None, changes)
    if student is None:
        return {"message": f"Saved. {label}."}
    now = here.workspace.students[student["id"]]
    marks = ", ".join(f"{each['id']} {problem_mark(each)}" for each in now["problems"])
    detail = f" ({marks})" if now["score"] is None and len(now["problems"]) > 1 else ""
    return {
        "message": f"Saved. {here.name(now)}: {out_of(now['score'], now['max_score'])}{detail}."
    }


@routes.post("/decide")
@up_to_date
def decide() -> ResponseReturnValue:
    """A decision that takes the place of any earlier one on its subject."""
    workspace, student = desk().workspace, desk().student(typed("seat"))
    action, item, value = typed("action"), typed("item") or None, typed("value")
    problems = [problem_of(student, key) for key in request.form.getlist("problem")]
    if action not in _LABELS:
        abort(400)
    require_seen(edits.version(workspace, student, problems, item))
    if action == "extend" and workspace.overrides.late_policy is None:
        raise UnusableError("There is no late policy to extend. Set one under Late work.")
    clears = not value and action in ("set", "mark", "extend")
    changes = []
    for problem in edits.or_the_total(problems):
        if action == "pick" and problem:
            value = _graded_file(student, problem, value)
        place = edits.place_of(problem, item=item)
        entry = edits.entry_about(student, action, place, value, typed("comment"))
        if action == "mark" and problem and not clears:
            _check_within_maximum(entry, problem, item)
        changes += edits.deciding(workspace, student, entry, clears)
    if clears and not changes:
        raise UnusableError("Give a length or a date." if action == "extend" else "Give a mark.")
    about = " ".join(filter(None, (", ".join(each["id"] for each in problems), item)))
    label = "Took back a decision" if clears else _LABELS[action]
    return saved(f"{label} ({about})" if about else label, student, changes)


def _check_within_maximum(entry: Entry, problem: ProblemResult, item: str | None) -> None:
    row = next((row for row in manual_rows(problem) if row["id"] == item), None) or abort(404)
    amount = edits.meaning(entry).value
    if isinstance(amount, Amount) and amount.points(exact_maximum(row)) > exact_maximum(row):
        raise UnusableError(f"The most for this item is {points(row['max_score'])}.")


def _graded_file(student: StudentResult, problem: ProblemResult, number: str) -> str:
    """The name of the picked file. If it has no result yet, it is graded now."""
    workspace, key = desk().workspace, problem["id"]
    files = {str(n): name for n, name in enumerate(files_to_pick(student, problem))}
    file = files.get(number) or abort(404, "There is no such file.")
    counting = reconciled(student["id"], workspace.rows(student["id"]), workspace.overrides).rows
    picks = picks_in(counting) | {key: file}

    def has_result(students: list[StudentResult]) -> bool:
        automatic = next(each for each in students if each["id"] == student["id"])
        return problem_of(with_picks(automatic, picks), key)["file"] == file

    if not has_result(workspace.automatic):
        wanted = {student["id"]: picks}
        graded = graded_like_the_rest(
            workspace.heading, workspace.automatic, wanted, workspace.folder
        )
        if not has_result(graded):
            raise UnusableError("The download has changed since. Run `grader grade` again.")
        workspace.take_automatic(graded)
    return file


@routes.post("/mark-the-rest")
@up_to_date
def mark_the_rest() -> ResponseReturnValue:
    """Gives one mark for an item to everyone who has none for it yet."""
    workspace, item, changes = desk().workspace, typed("item"), []
    for student in workspace.share:
        problem = problem_of(student, typed("problem"))
        is_open = problem["id"] in workspace.problems_to_mark(student)
        if is_open and any(row["id"] == item for row in unmarked_items(problem)):
            place = edits.place_of(problem, item=item)
            entry = edits.entry_about(student, "mark", place, typed("value"))
            _check_within_maximum(entry, problem, item)
            changes.append(Edit(workspace.marker, None, entry))
    return saved(f"Marked {item} for {counted(len(changes), 'student')}", None, changes)


@routes.post("/accept-all")
@up_to_date
def accept_all() -> ResponseReturnValue:
    workspace, changes = desk().workspace, []
    members = request.form.getlist("member")
    for seat, key, seen in (member.split(" ") for member in members):
        student = desk().student(seat)
        require_seen(edits.version(workspace, student, [problem_of(student, key)]), seen)
        changes += edits.deciding(workspace, student, edits.entry_about(student, "accept", key))
    return saved(f"Accepted {counted(len(members), 'provisional score')}", None, changes)


@routes.post("/resolve")
@up_to_date
def resolve() -> ResponseReturnValue:
    require_instructor()
    workspace, student = desk().workspace, desk().student(typed("seat"))
    for rivals in edits.clashes_of(workspace, student):
        if edits.clash_key(rivals) == typed("seen"):
            kept = {str(n): row for n, row in enumerate(rivals)}.get(typed("keep")) or abort(400)
            changes = edits.resolving(workspace, student, rivals, kept)
            return saved("Settled a clash", student, changes)
    raise ChangedMeanwhileError("This was changed in another tab or in the files.")


@routes.post("/confirm")
@up_to_date
def confirm() -> ResponseReturnValue:
    student = desk().student(typed("seat"))
    require_seen(edits.work_version(student, None))
    desk().workspace.look_for_outdated(confirmed=[student["id"]])
    desk().workspace.settle()
    return {"message": "Saved. The decisions stand for the new work."}


def _typed_points() -> str:
    """With its sign, which a menu beside the number gives."""
    if not typed("points"):
        return ""
    try:
        amount = read_amount(typed("points"))
    except ValueError as error:
        raise UnusableError(edits.sentence(error)) from error
    is_deduction = typed("sign") != "+" or amount.number < 0
    number = f"{float(abs(amount.number)):g}{'%' * amount.is_percentage}"
    return "" if amount.number == Fraction() else "-" * is_deduction + number


def _saved_comment() -> tuple[str, list[Edit]]:
    """The one that the form names, or else the one that it writes."""
    workspace = desk().workspace
    if name := typed("use"):
        if name not in (each.name for each in edits.usable_comments(workspace)):
            raise ChangedMeanwhileError("That saved comment has been deleted.")
        return name, []
    if not typed("comment"):
        raise UnusableError("Write the comment first.")
    return edits.saving(workspace, _typed_points(), typed("comment"))


def _line(problem: ProblemResult) -> int | None:
    """It is typed as the margin shows it: 7, or 2:3 in a notebook."""
    if not (text := typed("line")):
        return None
    *cell, number = (int(part) if part.isdecimal() else 0 for part in text.split(":"))
    line = source_line(problem, CodeLine(number, cell[0] if cell else None))
    if line is None or len(cell) != bool(problem["cells"]):
        raise UnusableError(f'There is no line "{text}". Give it as the margin shows it.')
    return line


@routes.post("/comment")
@up_to_date
def comment() -> ResponseReturnValue:
    workspace, student = desk().workspace, desk().student(typed("seat"))
    problem = problem_of(student, typed("problem"))
    require_seen(edits.work_version(student, problem))
    place, changes = edits.place_of(problem, _line(problem)), list[Edit]()
    if typed("use") or typed("save"):
        name, changes = _saved_comment()
        entry = edits.entry_about(student, "use", place, name)
    elif typed("comment") or _typed_points():
        action = "adjust" if _typed_points() else "comment"
        entry = edits.entry_about(student, action, place, _typed_points(), typed("comment"))
    else:
        raise UnusableError("Write the comment first.")
    if entry in workspace.file_of(workspace.marker).entries.values():
        raise UnusableError("The student already has this comment there.")
    changes.append(Edit(workspace.marker, None, entry))
    return saved(f"Commented ({place})", student, changes)


@routes.post("/comment-on-many")
@up_to_date
def comment_on_many() -> ResponseReturnValue:
    """They share a saved comment, so that it can be changed for all of them at once."""
    workspace = desk().workspace
    name, changes = _saved_comment()
    students = {str(desk().seat(student)): student for student in workspace.share}
    given = set()
    for seat, key, line, seen in (each.split(" ") for each in request.form.getlist("member")):
        student = students.get(seat) or abort(404)
        problem = problem_of(student, key)
        require_seen(edits.work_version(student, problem), seen)
        if not any((r.saved_as, r.problem) == (name, key) for r in workspace.rows(student["id"])):
            place = edits.place_of(problem, int(line) if typed("at_line") else None)
            entry = edits.entry_about(student, "use", place, name)
            changes.append(Edit(workspace.marker, None, entry))
            given.add(seat)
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
    workspace = desk().workspace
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
    student = desk().student(typed("seat")) if typed("seat") else None
    if not typed("remove"):
        new = old._replace(value=_typed_points(), comment=typed("comment"))
        if old.action != "save":
            new = new._replace(action="adjust" if new.value else "comment")
        if not (new.comment or new.action == "adjust"):
            raise UnusableError("Write the comment first.")
        return saved("Changed a comment", student, [Edit(marker, old, new)])
    changes = [
        Edit(use.marker, workspace.entry(use.marker, use.line), None)
        for each, uses in edits.uses_of(workspace).items()
        if (each.marker, each.line) == (marker, line)
        for use in uses
    ]
    label = "Deleted a saved comment" if old.action == "save" else "Removed a decision"
    return saved(label, student, [*changes, Edit(marker, old, None)])


@routes.post("/undo")
@up_to_date
def undo() -> ResponseReturnValue:
    step = desk().history.undo(typed("seen"))
    student = desk().workspace.students.get(step.student or "")
    return {"message": f"Undone: {step.label}{f', for {desk().name(student)}' if student else ''}."}


@routes.post("/vanished")
@up_to_date
def vanished() -> ResponseReturnValue:
    workspace = desk().workspace
    rows = workspace.vanished
    restores = bool(typed("restore"))
    if restores:
        desk().history.decide(f"Put back {counted(len(rows), 'row')}", None, rows)
    workspace.vanished = []
    return {"message": "Saved. The rows are back." if restores else "The rows stay removed."}


@routes.post("/names")
@up_to_date
def names() -> ResponseReturnValue:
    desk().hide_names(bool(typed("hide")))
    return {"message": "Names are hidden." if desk().hides_names else "Names are shown."}
