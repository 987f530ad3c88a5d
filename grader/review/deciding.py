"""The requests that decide something about students. Each answers once it is on the disk."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from grader.errors import UnusableError
from grader.grading.picks import graded_like_the_rest
from grader.marks.automatic import exact_maximum, manual_rows, with_picks
from grader.marks.clashes import reconciled
from grader.marks.editing import ChangedMeanwhileError, RowEdit
from grader.marks.ledger import picks_in
from grader.marks.records import Amount, TypedRow
from grader.report.wording import counted, points, unmarked_items
from grader.results import ProblemResult, RubricRow, StudentResult
from grader.review import edits
from grader.review.answering import saved
from grader.review.context import (
    context,
    problem_of,
    require_instructor,
    require_seen,
    typed,
    up_to_date,
)
from grader.review.queue import files_to_pick

routes = Blueprint("deciding", __name__)

_LABELS = {
    "set": "Set the mark to",
    "mark": "Marked",
    "accept": "Accepted the provisional score",
    "decline": "Kept the automatic mark",
    "pick": "Picked a file",
    "extend": "Gave an extension",
}


@routes.post("/decide")
@up_to_date
def decide() -> ResponseReturnValue:
    """A decision that takes the place of any earlier one on its subject."""
    workspace, student = context().workspace, context().student(typed("number"))
    action, item, value = typed("action"), typed("item") or None, typed("value")
    problems = [problem_of(student, key) for key in request.form.getlist("problem")]
    if action not in _LABELS:
        abort(400)
    require_seen(edits.version(workspace, student, problems, item))
    if action == "extend" and not workspace.settler.has_late_policy(workspace.overrides):
        raise UnusableError("There is no late policy to extend. Set one under Late work.")
    clears = not value and action in ("set", "mark", "extend")
    changes = []
    for problem in edits.or_the_total(problems):
        if action == "pick" and problem:
            value = _graded_file(student, problem, value)
        place = edits.place_of(problem, item=item)
        entry = edits.entry_about(student, action, place, value, typed("comment"))
        if action in ("mark", "set") and not clears:
            _check_within_maximum(
                entry, _item(problem, item) if problem and item else problem or student
            )
        changes += edits.deciding(workspace, student, entry, clears)
    if clears and not changes:
        raise UnusableError("Give a length or a date." if action == "extend" else "Give a mark.")
    about = " ".join(filter(None, (", ".join(each["id"] for each in problems), item)))
    label = "Took back a decision" if clears else _LABELS[action]
    label += f" {value}" if action in ("set", "mark") and value else ""
    return saved(f"{label} ({about})" if about else label, student, changes)


def _item(problem: ProblemResult, item: str) -> RubricRow:
    return next((row for row in manual_rows(problem) if row["id"] == item), None) or abort(404)


def _check_within_maximum(
    entry: TypedRow, whole: StudentResult | ProblemResult | RubricRow
) -> None:
    amount = edits.meaning(entry).value
    if isinstance(amount, Amount) and amount.points(exact_maximum(whole)) > exact_maximum(whole):
        raise UnusableError(
            f"The most for this {'item' if entry.action == 'mark' else 'mark'} is "
            f"{points(whole['max_score'])}, and you gave {entry.value}. "
            "Write a share like 75%, and add a bonus with a comment."
        )


def _graded_file(student: StudentResult, problem: ProblemResult, number: str) -> str:
    """The name of the picked file. If it has no result yet, it is graded now."""
    workspace, key = context().workspace, problem["id"]
    graded_as = workspace.settler.automatic[student["id"]]
    files = {str(n): name for n, name in enumerate(files_to_pick(graded_as, problem))}
    file = files.get(number) or abort(404, "There is no such file.")
    counting = reconciled(graded_as, workspace.rows(student["id"]), workspace.overrides).rows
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
    workspace, item, changes = context().workspace, typed("item"), []
    for student in workspace.share:
        problem = problem_of(student, typed("problem"))
        is_open = problem["id"] in workspace.problems_to_mark(student)
        if is_open and any(row["id"] == item for row in unmarked_items(problem)):
            place = edits.place_of(problem, item=item)
            entry = edits.entry_about(student, "mark", place, typed("value"))
            _check_within_maximum(entry, _item(problem, item))
            changes.append(RowEdit(workspace.marker, None, entry))
    return saved(f"Marked {item} for {counted(len(changes), 'student')}", None, changes)


@routes.post("/accept-all")
@up_to_date
def accept_all() -> ResponseReturnValue:
    workspace, changes = context().workspace, []
    members = request.form.getlist("member")
    for number, key, seen in (member.split(" ") for member in members):
        student = context().student(number)
        require_seen(edits.version(workspace, student, [problem_of(student, key)]), seen)
        changes += edits.deciding(workspace, student, edits.entry_about(student, "accept", key))
    return saved(f"Accepted {counted(len(members), 'provisional score')}", None, changes)


@routes.post("/resolve")
@up_to_date
def resolve() -> ResponseReturnValue:
    require_instructor()
    workspace, student = context().workspace, context().student(typed("number"))
    for rivals in edits.clashes_of(workspace, student):
        if edits.clash_key(rivals) == typed("seen"):
            kept = {str(n): row for n, row in enumerate(rivals)}.get(typed("keep")) or abort(400)
            changes = edits.resolving(workspace, student, rivals, kept)
            return saved("Settled a clash", student, changes)
    raise ChangedMeanwhileError("This was changed in another tab or in the files.")


@routes.post("/confirm")
@up_to_date
def confirm() -> ResponseReturnValue:
    student = context().student(typed("number"))
    require_seen(edits.work_version(student, None))
    changes = edits.confirming(context().workspace, student)
    return saved("Kept the decisions for the new work", student, changes)


@routes.post("/<any(undo, redo):way>")
@up_to_date
def take_back(way: str) -> ResponseReturnValue:
    step = context().history.take_back(typed("seen"), is_redo=way == "redo")
    return {"message": f"{way.capitalize()}ne. {context().described(step)}."}


@routes.post("/vanished")
@up_to_date
def vanished() -> ResponseReturnValue:
    workspace = context().workspace
    rows = workspace.vanished
    restores = bool(typed("restore"))
    if restores:
        context().history.decide(f"Put back {counted(len(rows), 'row')}", None, rows)
    workspace.vanished = []
    return {"message": "Saved. The rows are back." if restores else "The rows stay removed."}


@routes.post("/names")
@up_to_date
def names() -> ResponseReturnValue:
    context().hide_names(bool(typed("hide")))
    return {"message": "Names are hidden." if context().hides_names else "Names are shown."}
