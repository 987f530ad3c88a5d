"""Turns what a person decided into edits of rows. Nothing here writes a file."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from grader.errors import UnusableError
from grader.marks import actions
from grader.marks.belonging import decision_key, is_about_the_work
from grader.marks.clashes import reconciled, sets_aside, signature
from grader.marks.directory import SavedComments
from grader.marks.editing import RowEdit
from grader.marks.records import CodeLine, Override, SavedComment, TypedRow
from grader.report.wording import notebook_cell
from grader.results import ProblemResult, StudentResult
from grader.review.context import context
from grader.review.workspace import Workspace
from grader.sheets import loose_id
from grader.store.cache import digest


class Decided(NamedTuple):
    student: StudentResult
    row: Override


def work_version(student: StudentResult, problem: ProblemResult | None) -> str:
    """Stands for the code that a person is looking at."""
    problems = [problem] if problem else student["problems"]
    return digest(student["fingerprint"], [(each["file"], each["status"]) for each in problems])[
        :12
    ]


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
    problem: ProblemResult | None, line: CodeLine | None = None, item: str | None = None
) -> str:
    """What goes in the problem column."""
    if problem is None:
        return ""
    within = line and (line.module, line.cell and f"cell {line.cell}", f"line {line.number}")
    return " ".join(filter(None, (problem["id"], item, *(within or ()))))


def code_line(problem: ProblemResult, line: int, module: str | None = None) -> CodeLine:
    """As a row names a line of the source."""
    cell = None if module else notebook_cell(problem, line)
    return CodeLine(cell[1], cell[0]) if cell else CodeLine(line, None, module)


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
    automatic = workspace.settler.automatic[student["id"]]
    return reconciled(automatic, workspace.rows(student["id"]), workspace.overrides).clashes


def clash_key(rivals: Sequence[Override]) -> str:
    return digest([(row.subject, signature(row)) for row in rivals])[:12]


def resolving(
    workspace: Workspace, student: StudentResult, rivals: Sequence[Override], kept: Override
) -> list[RowEdit]:
    """The markers' files stay as they are, since they may send them again."""
    automatic = workspace.settler.automatic[student["id"]]
    aside = [row for row in rivals if sets_aside(kept, row, automatic)]
    losers = [
        row
        for row in _unlike(kept, rivals)
        if row.subject == kept.subject is not None or sets_aside(row, kept, automatic)
    ]
    picks = [row for row in aside if row.action == "pick"]
    adopted = []
    # A mark that was set for the picked file needs that file, so both become the instructor's.
    is_for_the_file = kept.student and not workspace.belonging(student).is_outdated(kept)
    if picks and kept.action == "set" and is_for_the_file:
        aside = [row for row in aside if row not in picks]
        held = {row.subject for row in rivals if not row.marker}
        theirs = {row.subject: row for row in (kept, *picks) if row.subject not in held}
        adopted = [RowEdit(None, None, workspace.entry(r.marker, r.line)) for r in theirs.values()]
    losers += aside
    own = [RowEdit(None, workspace.entry(None, row.line), None) for row in losers if not row.marker]
    return own + adopted + overruling(workspace, student, losers)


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


def decided_in(workspace: Workspace, changes: Sequence[RowEdit]) -> list[Decided]:
    """The new rows that are each about one student."""
    decided = []
    for marker, _, entry in changes:
        student = entry and workspace.students.get(entry.student.removeprefix("'"))
        if entry and student and entry.action in actions.STUDENT_ACTIONS:
            saved_as = entry.value if entry.action == "use" else None
            decided.append(
                Decided(student, meaning(entry)._replace(marker=marker, saved_as=saved_as))
            )
    return decided


def noting_the_work(workspace: Workspace, decided: Iterable[Decided]) -> list[RowEdit]:
    """Says which work a decision is about, wherever the folder's own record would not.

    That is so if it was made before about other work, and in a file that will be sent elsewhere.
    """
    edits = []
    for student, row in decided:
        key = decision_key(row, student["id"])
        version = workspace.belonging(student).version_as_made(row)
        if workspace.marker:
            is_needed = version not in workspace.file_of(workspace.marker).overrides.saw.get(
                key, ()
            )
        else:
            is_needed = version not in (workspace.overrides.versions(key) or [version])
        if is_needed and is_about_the_work(row):
            edits.append(_saw(workspace, student, row, version))
    return edits


def confirming(workspace: Workspace, student: StudentResult) -> list[RowEdit]:
    version = workspace.belonging(student).version
    return [_saw(workspace, student, r, version(r)) for r in workspace.outdated(student["id"])]


def _saw(workspace: Workspace, student: StudentResult, row: Override, version: str) -> RowEdit:
    value = f"{decision_key(row, student['id'])}:{version}"
    return RowEdit(workspace.marker, None, entry_about(student, "saw", row.problem or "", value))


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
