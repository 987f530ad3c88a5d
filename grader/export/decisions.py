"""An export has the marks that the overrides file gives now, and not those of the last run."""

from pathlib import Path

from grader.export.accounting import listed, student_label
from grader.marks import read_overrides, settle
from grader.results import Results


def as_decided_now(results: Results, folder: Path) -> tuple[Results, list[str]]:
    """Older results do not say which file they were settled with, so their marks stand."""
    if not (name := results.get("overrides_file")):
        return results, []
    if not (folder / name).is_file():
        return results, [f"{folder / name} is gone, so the marks are those of the last run."]
    students = settle(results["students"], read_overrides(folder / name)).students
    changed = [
        f"{student_label(now)}: {_shown(before['score'])}, now {_shown(now['score'])}"
        for before, now in zip(results["students"], students, strict=True)
        if before["score"] != now["score"]
    ]
    heading = (
        f"{folder / name} has changed these marks. Grade again, or the pages show the old ones"
    )
    return results | {"students": students}, list(listed(heading, changed))


def _shown(score: float | None) -> str:
    return "pending" if score is None else f"{score:g}"
