"""Turns what a person decided into edits of rows. Nothing here writes a file."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from grader.errors import UnusableError
from grader.marks import actions
from grader.marks.clashes import reconciled, signature, value_text
from grader.marks.directory import SavedComments
from grader.marks.editing import RowEdit
from grader.marks.records import Override, SavedComment, TypedRow
from grader.report.wording import line_name
from grader.results import ProblemResult, StudentResult
from grader.review.context import context
from grader.review.workspace import Workspace
from grader.sheets import loose_id
from grader.store.cache import digest


def work_version(student: StudentResult, problem: ProblemResult | None) -> str:
    """Stands for the code that a person is looking at."""
    return digest(student["fingerprint"], problem and (problem["file"], problem["status"]))[:12]


def or_the_total(problems: Sequence[ProblemResult]) -> Sequence[ProblemResult | None]:
    """A decision that names no problem is about the total, for which None stands."""
    return problems if problems else [None]


def version(
    workspace: Workspace,
    student: StudentResult,
    problems: Sequence[ProblemResult],
    item: str | None = None,
) -> str:
    """Stands for the work and for what is decided about it. A form sends back the one it showed."""
    places = {(problem["id"] if problem else None, item) for problem in or_the_total(problems)}
    rows = [
        (signature(row), row.comment)
        for row in workspace.rows(student["id"])
        if row.subject and (row.problem, row.item) in places
    ]
    work = [work_version(student, problem) for problem in or_the_total(problems)]
    return digest(work, sorted(rows))[:12]


def value_shown(row: Override, hides_names: bool) -> str:
    return "a file" if hides_names and row.action == "pick" else value_text(row)


def row_key(marker: str | None, entry: TypedRow) -> str:
    return digest(marker, tuple(entry))[:12]


def entry_about(
    student: StudentResult, action: str, place: str, value: str = "", comment: str = ""
) -> TypedRow:
    student_id = student["id"]
    needs_quoting = student_id.lower() in actions.EVERYONE or student_id.startswith("#")
    needs_quoting |= context().workspace.settler.directory.may_have_lost_zeros(student_id)
    return TypedRow(action, "'" * needs_quoting + student_id, place, value, comment)


def place_of(
    problem: ProblemResult | None, line: int | None = None, item: str | None = None
) -> str:
    """What goes in the problem column."""
    if problem is None:
        return ""
    within = line_name(problem, line).replace(",", "") if line else item
    return " ".join(filter(None, (problem["id"], within)))


def meaning(entry: TypedRow) -> Override:
    try:
        return actions.override(0, entry, None)
    except ValueError as error:
        raise UnusableError(sentence(error)) from error


def sentence(error: Exception) -> str:
    return str(error)[:1].upper() + str(error)[1:]


def deciding(
    workspace: Workspace, student: StudentResult, entry: TypedRow, clears: bool = False
) -> list[RowEdit]:
    """Makes `entry` the decision on its subject; with `clears`, takes one's own decision back."""
    new = meaning(entry._replace(value="0") if clears else entry)
    rivals = [
        row
        for row in workspace.rows(student["id"])
        if row.subject == new.subject and row.student is not None
    ]
    own = [workspace.entry(r.marker, r.line) for r in rivals if r.marker == workspace.marker]
    edits = [RowEdit(workspace.marker, old, None) for old in own]
    if clears:
        if rivals and not own:
            raise UnusableError("Someone else decided this. It is listed among the decisions.")
        return edits
    edits[-1:] = [RowEdit(workspace.marker, own[-1] if own else None, entry)]
    # The instructor has seen the markers' decisions on the page, and so overrules them knowingly.
    if workspace.marker is None:
        edits += overruling(workspace, student, _unlike(new, rivals))
    return edits


def clashes_of(workspace: Workspace, student: StudentResult) -> list[list[Override]]:
    return reconciled(student["id"], workspace.rows(student["id"]), workspace.overrides).clashes


def clash_key(rivals: Sequence[Override]) -> str:
    return digest([(row.subject, signature(row)) for row in rivals])[:12]


def resolving(
    workspace: Workspace, student: StudentResult, rivals: Sequence[Override], kept: Override
) -> list[RowEdit]:
    """The markers' files stay as they are, since they may send them again."""
    losers = _unlike(kept, rivals)
    own = [RowEdit(None, workspace.entry(None, row.line), None) for row in losers if not row.marker]
    return own + overruling(workspace, student, losers)


def _unlike(winner: Override, rows: Iterable[Override]) -> list[Override]:
    return [row for row in rows if (row.action, row.value) != (winner.action, winner.value)]


def overruling(
    workspace: Workspace, student: StudentResult, rows: Iterable[Override]
) -> list[RowEdit]:
    """The instructor's rows that set aside the markers' among these."""
    present = set(workspace.files[None].entries.values())
    edits = []
    for row in rows:
        place = " ".join(filter(None, (row.problem, row.item)))
        entry = entry_about(student, "overrule", place, signature(row))
        if row.student is None:
            entry = entry._replace(student="all")
        if row.marker and entry not in present:
            edits.append(RowEdit(None, None, entry))
    return edits


def noting_the_work(workspace: Workspace, changes: Sequence[RowEdit]) -> list[RowEdit]:
    """A marker's file says which work it is about, as the student may hand in more meanwhile."""
    if workspace.marker is None:
        return []
    entries = workspace.file_of(workspace.marker).entries.values()
    noted = {entry.student: entry for entry in entries if entry.action == "saw"}
    ids = dict.fromkeys(each.new.student.removeprefix("'") for each in changes if each.new)
    students = filter(None, map(workspace.students.get, ids))
    rows = (entry_about(each, "saw", "", each["fingerprint"]) for each in students)
    return [RowEdit(workspace.marker, noted.get(row.student), row) for row in rows]


def usable_comments(workspace: Workspace) -> list[SavedComment]:
    """One's own saved comments, and the instructor's."""
    usable = {
        loose_id(saved.name): saved
        for saved in workspace.overrides.saved_comments
        if saved.marker in (None, workspace.marker) and "/" not in saved.name
    }
    return list(usable.values())


def saving(workspace: Workspace, points: str, text: str) -> tuple[str, list[RowEdit]]:
    """The name of the saved comment that says this, and the edit that adds it if it is new."""
    for saved in usable_comments(workspace):
        if workspace.entry(saved.marker, saved.line)[3:] == (points, text):
            return saved.name, []
    taken = {loose_id(saved.name) for saved in workspace.overrides.saved_comments}
    # Letters only, so that a spreadsheet takes it for no number or date.
    stem = "-".join(re.findall(r"[^\W\d_]+", text.lower())[:3])[:30] or "comment"
    names = (f"{stem}-no{number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if loose_id(name) not in taken)
    return name, [RowEdit(workspace.marker, None, TypedRow("save", "", name, points, text))]


def uses_of(workspace: Workspace) -> dict[SavedComment, list[Override]]:
    saved_comments = SavedComments(workspace.overrides.saved_comments)
    in_force = (saved_comments.get(s.name, s.marker) for s in workspace.overrides.saved_comments)
    uses: dict[SavedComment, list[Override]] = {saved: [] for saved in in_force if saved}
    for row in workspace.overrides.rows:
        if row.action == "use" and (saved := saved_comments.get(str(row.value), row.marker)):
            uses[saved].append(row)
    return uses
