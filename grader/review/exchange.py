"""Files that come in and go out: gradebooks, markers' files, and the folder's own reports."""

import re
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from grader.errors import UnusableError
from grader.export.exporting import export_results, kept_roster
from grader.files import write_atomically
from grader.intake.names import listing
from grader.marks.editing import content_of
from grader.marks.reading import is_marker_name
from grader.report.wording import counted, out_of, points
from grader.review.context import context, require_instructor, typed, up_to_date
from grader.review.marking import REPORT_HEADERS
from grader.review.rendering import render
from grader.roster.gradebooks import GRADEBOOKS
from grader.roster.reading import read_roster
from grader.roster.records import RosterFile
from grader.sheets import read_number
from grader.store import paths

routes = Blueprint("exchange", __name__)
# An export's messages name the options of its command, for each of which the page has a field.
_FIELDS = {"--roster": "the gradebook", "--column": "the column", "--out-of": '"Out of"'}


class Roster(NamedTuple):
    """A gradebook that was given to the page, to be filled."""

    name: str
    path: Path | None  # None for the copy that the results folder keeps
    columns: list[str]
    takes_new_column: bool


def _uploaded() -> FileStorage:
    file = request.files.get("file")
    if not file or not file.filename:
        raise UnusableError("Choose a file first.")
    return file


def _for_the_page(message: str) -> str:
    return re.sub("|".join(_FIELDS), lambda option: _FIELDS[option[0]], message)


def _lms() -> str:
    default = context().workspace.heading["layout"]
    return next(key for key in (request.values.get("lms"), default, "canvas") if key in GRADEBOOKS)


def _roster(lms: str) -> Roster | None:
    if lms in context().rosters:
        name, path = context().rosters[lms]
        return _described(name, path, _read(lms, name, path))
    kept = kept_roster(context().workspace.folder / paths.ROSTER, lms)
    return kept and _described("the roster that the class was graded with", None, kept)


def _read(lms: str, name: str, path: Path) -> RosterFile:
    try:
        return read_roster(path, GRADEBOOKS[lms])
    except UnusableError as error:
        raise UnusableError(str(error).replace(str(path), name)) from error


def _described(name: str, path: Path | None, file: RosterFile) -> Roster:
    sheet, gradebook = file.sheet, file.gradebook
    titles = [column.title for column in gradebook.columns]
    # Two columns of one title are told apart by their whole headers.
    columns = [
        each.title if titles.count(each.title) == 1 else sheet.header[each.position]
        for each in gradebook.columns
    ]
    return Roster(name, path, columns, not gradebook.is_worksheet)


@routes.get("/export")
@up_to_date
def export() -> ResponseReturnValue:
    require_instructor()
    return render("export", gradebooks=GRADEBOOKS, lms=_lms(), roster=_roster(_lms()))


@routes.post("/roster")
@up_to_date
def take_roster() -> ResponseReturnValue:
    require_instructor()
    file, lms = _uploaded(), _lms()
    path, name = context().workspace.folder / paths.CACHE / f"{lms}-roster.csv", str(file.filename)
    context().rosters.pop(lms, None)
    write_atomically(path, file.read())
    _read(lms, name, path)
    context().rosters[lms] = name, path
    return {"message": f"Read {name}."}


@routes.post("/export")
def write_export() -> ResponseReturnValue:
    require_instructor()
    here, lms = context(), _lms()
    here.publisher.publish()
    with here.workspace.lock:
        folder, here.export = here.workspace.folder, None
        target = "feedback" if typed("feedback") else lms
        roster, column = (None, None) if typed("feedback") else (_roster(lms), typed("column"))
        destination, given = paths.export_file(folder, target), roster.path if roster else None
        maximum = read_number(typed("out_of"))
        if typed("out_of") and (maximum or 0) <= 0:
            raise UnusableError('"Out of" takes a number, such as 100.')
        try:
            # Publishing here could wait for the publisher, which would be waiting for this lock.
            made = export_results(
                target,
                folder,
                destination,
                given,
                column or None,
                may_publish=False,
                out_of=maximum,
            )
        except UnusableError as error:
            message = (
                str(error).replace(str(given), roster.name) if roster and given else str(error)
            )
            raise UnusableError(_for_the_page(message)) from error
        made = made._replace(warnings=tuple(map(_for_the_page, made.warnings)))
        here.workspace.refresh()
        here.export = here.workspace.settled.students, made
    return {"message": f"Wrote {made.summary}."}


@routes.get("/export/<int:number>")
@up_to_date
def download(number: int) -> ResponseReturnValue:
    made = context().current_export
    if made is None or number >= len(made.files) or not made.files[number].is_file():
        abort(404, "The marks have changed since that export. Export again.")
    if request.args.get("of", made.summary) != made.summary:
        abort(404, "Another tab has exported something else since. Export again.")
    return send_file(made.files[number].resolve(), as_attachment=True)


@routes.get("/assistants")
@up_to_date
def assistants() -> ResponseReturnValue:
    return render("assistants")


@routes.get("/assistants/own-file")
@up_to_date
def own_file() -> ResponseReturnValue:
    path = context().workspace.file_of(context().workspace.marker).path
    if not path.is_file():
        abort(404, "You have not decided anything yet.")
    return send_file(path.resolve(), as_attachment=True)


@routes.post("/assistants")
@up_to_date
def take_markers_file() -> ResponseReturnValue:
    require_instructor()
    file = _uploaded()
    name, _, suffix = str(file.filename).rpartition(".")
    name = name.partition(" (")[0]  # A browser saves a second copy as "alice (1).csv".
    if suffix.lower() != "csv" or not is_marker_name(name):
        raise UnusableError("Name the file after its marker, such as alice.csv.")
    if not (content := file.read()):
        raise UnusableError(f"{file.filename} is empty.")
    return _replace_file(f"Added the file of {name}", name, content)


@routes.post("/assistants/remove")
@up_to_date
def remove_markers_file() -> ResponseReturnValue:
    require_instructor()
    if (name := typed("marker")) not in context().workspace.files:
        abort(404, "That file has been removed already.")
    return _replace_file(f"Removed the file of {name}", name, b"")


def _replace_file(label: str, marker: str, content: bytes) -> ResponseReturnValue:
    here = context()
    before, old = here.workspace.students, here.workspace.file_of(marker).overrides.rows
    step = here.history.replace_file(label, marker, content)
    rows = here.workspace.file_of(marker).overrides.rows
    cautions = []
    # An older copy would do either of these.
    if gone := {row[1:] for row in old} - {row[1:] for row in rows}:
        cautions.append(f"That takes away {counted(len(gone), 'earlier decision')}.")
    changes = [
        f"{here.name(each)} {points(score)}, now {out_of(each['score'], each['max_score'])}"
        for key, each in here.workspace.students.items()
        if (score := before[key]["score"]) is not None and score != each["score"]
    ]
    if changes:
        cautions.append(f"It has changed {counted(len(changes), 'mark')}: {listing(changes, 8)}.")
    held = [f"It holds {counted(len(rows), 'decision')}."] if content else []
    message = " ".join([f"Saved. {here.described(step)}.", *held, *cautions])
    return {"message": message, "is_caution": bool(cautions)}


@routes.get("/reports/<path:name>")
def report(name: str) -> ResponseReturnValue:
    """The class page and the like, with the pages that they link to."""
    require_instructor()
    workspace = context().workspace
    context().publisher.publish()
    with workspace.lock:
        known = {
            paths.CLASS_PAGE,
            paths.SIMILAR_PAGE,
            *(s["report"] for s in workspace.students.values()),
        }
    path = workspace.folder / name
    is_ours = name in known and path.resolve().is_relative_to(workspace.folder.resolve())
    if is_ours and (page := content_of(path)):
        return Response(page, headers=REPORT_HEADERS)
    if name == paths.SIMILAR_PAGE:
        abort(404, f'To compare programs, run: grader similar --out "{workspace.folder}"')
    abort(404, "There is no such report.")
