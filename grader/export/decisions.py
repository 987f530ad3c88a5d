"""An export has the marks that the decisions give now, and not those of the last run."""

from pathlib import Path
from typing import NamedTuple

from grader.export.accounting import listed, student_label
from grader.marks import changed_submissions, read_decisions, settle
from grader.marks.changes import losses, marks_of
from grader.marks.in_use import overrides_in_use
from grader.results import Results
from grader.sheets import number_text


class Decided(NamedTuple):
    results: Results
    warnings: list[str]
    has_changed: bool = False  # whether the folder's pages and tables are now behind


def as_decided_now(results: Results, folder: Path) -> Decided:
    """Raises UnusableError for a bad row, since marks that leave it out must not be uploaded."""
    name, stored = results.get("overrides_file"), results["students"]
    if name and not (folder / name).is_file():
        return Decided(
            results, [f"{folder / name} is gone, so the marks are those of the last run."]
        )
    decisions = read_decisions(folder, name)
    if not name and not (decisions.rows or decisions.late_policy):
        return Decided(results, [])
    settled = settle(stored, decisions)
    pairs = list(zip(stored, settled.students, strict=True))
    lost = losses(marks_of(stored), marks_of(settled.students))
    # Older results do not say which file they were settled with, and it may have been another.
    if lost and not name:
        warning = (
            f"These results hold overrides that {decisions.path} does not, so it was not used: "
            "the marks are those of the last run. Grade again to use it."
        )
        return Decided(results, [warning])
    changes = [
        f"{student_label(now)}: {_shown(before['score'])}, now {_shown(now['score'])}"
        for before, now in pairs
        if before["score"] != now["score"]
    ]
    warnings = [*lost, *overrides_in_use(folder, name)[1], *settled.warnings]
    has_changed = bool(changes) or any(
        old["adjustments"] != new["adjustments"] for old, new in pairs
    )
    if name:
        warnings += changed_submissions(settled.written_for, decisions, folder)
    for_the_page = dict.fromkeys([*results.get("run_warnings", results["warnings"]), *warnings])
    return Decided(
        results | {"students": settled.students, "warnings": list(for_the_page)},
        [*listed("Decisions since the last run have changed these marks", changes), *warnings],
        has_changed,
    )


def _shown(score: float | None) -> str:
    return "pending" if score is None else number_text(score)
