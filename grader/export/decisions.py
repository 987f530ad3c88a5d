"""An export has the marks that the decisions give now, and not those of the last run."""

from pathlib import Path

from grader.errors import UnusableError
from grader.export.accounting import listed
from grader.marks.changes import changed_marks, losses, marks_of
from grader.processes import all_cores
from grader.results import Results
from grader.store.decisions import overrides_in_use
from grader.store.locking import locked
from grader.store.publishing import settle_and_publish, settled, snapshot_in, snapshot_of
from grader.store.results_file import Stored


def as_decided_now(stored: Stored, folder: Path, may_publish: bool) -> tuple[Results, list[str]]:
    """The results and warnings. A bad row raises UnusableError, so no marks go without it."""
    name = stored.results["overrides_file"]
    if name is None:  # Nobody decides anything about one student's own check.
        return stored.results, []
    path, warnings = overrides_in_use(folder, name)
    if path != folder / name or not (path.is_file() or _is_undecided(stored)):
        return stored.results, [f"{folder / name} is gone, so the marks are those of the last run."]
    automatic = stored.results | {"students": stored.automatic}
    before = snapshot_of(stored.results, stored.digest)
    results = settled(folder, automatic | {"run_warnings": []}, warnings)
    now = marks_of(results["students"])
    changes = [f"{c.who}: {c.before}, now {c.now}" for c in changed_marks(before.marks, now)]
    told = listed("Decisions since the last run have changed these marks", changes)
    told += [*losses(before.marks, now), *results["warnings"]]
    if results["students"] == stored.results["students"]:
        return results, told
    try:
        if may_publish:  # The folder's pages and tables have to agree with the upload.
            with locked(folder, "results"):
                if snapshot_in(folder, before) is not before:
                    raise UnusableError(f"Another command has just written to {folder}.")
                published = settle_and_publish(
                    folder, automatic, before, warnings, jobs=all_cores()
                )
            return published.results, told
    except UnusableError as error:  # grades.csv may be open in a spreadsheet.
        told.append(str(error))
    return results, [
        *told,
        f"The pages in {folder} may not show the newest decisions. Grade again.",
    ]


def _is_undecided(stored: Stored) -> bool:
    return not any(student["adjustments"] for student in stored.results["students"])
