"""Keeping an upload file from taking the place of something that matters."""

import re
from pathlib import Path

from grader.errors import UnusableError
from grader.store import paths

_RESULTS_FILES = (
    paths.RESULTS,
    paths.OVERRIDES,
    paths.SEEN,
    paths.GRADES,
    paths.ROSTER,
    paths.TERM,
)
_NOT_TEXT_TABLES = (".xlsx", ".ods", ".zip", ".json", ".html", ".xml", ".py")


def check_destination(destination: Path, folder: Path, roster: Path | None) -> None:
    if destination.suffix.lower() in _NOT_TEXT_TABLES:
        raise UnusableError(
            f"The upload is a text table, so {destination} would mislead. End --to with .csv."
        )
    if roster is not None and _same(destination, roster):
        raise UnusableError(
            f"--to names the roster, {roster}, which is your record of the marks as they were. "
            "Give --to another name."
        )
    if any(_same(destination, folder / name) for name in _RESULTS_FILES):
        raise UnusableError(f"{destination} belongs to the results. Give --to another name.")
    if _holds_overrides(destination):
        raise UnusableError(f"{destination} holds overrides. Give --to another name.")


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()


def _holds_overrides(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(4096).replace(b"\0", b"")
    except OSError:
        return False
    return re.search(rb"action\W+student\W+problem", start, re.IGNORECASE) is not None
