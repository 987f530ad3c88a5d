"""Guards a results folder, so that one run never overwrites another kind of run's results."""

import json
from pathlib import Path
from typing import Any

from grader.errors import UnusableError
from grader.results import OWN_WORK
from grader.store import paths
from grader.store.results_file import is_newer


def _earlier_heading(folder: Path) -> Any:
    """The heading is the first line of what we write, so a large file need not be read."""
    try:
        with (folder / paths.RESULTS).open("rb") as file:
            first = file.readline()
            try:
                return json.loads(first + b"]}")
            except ValueError:
                return json.loads(first + file.read())
    except (OSError, ValueError):
        return None


def obstacle(folder: Path, assignment: str, own_work: bool) -> str | None:
    if folder.exists() and not folder.is_dir():
        return f"{folder} is a file, not a folder."
    earlier = _earlier_heading(folder)
    if earlier is None:
        return None
    if not isinstance(earlier, dict) or "assignment" not in earlier:
        return f"{folder} holds a {paths.RESULTS} that grader did not write."
    if is_newer(earlier):
        return f"{folder} holds results from a newer grader."
    if earlier["assignment"] != assignment:
        return f'{folder} holds the results of another assignment, "{earlier["assignment"]}".'
    if own_work and earlier.get("layout") != OWN_WORK:
        return f"{folder} holds a class's results."
    return None


def claim(folder: Path, assignment: str, own_work: bool) -> None:
    if reason := obstacle(folder, assignment, own_work):
        raise UnusableError(f"{reason} Give another folder with --out.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnusableError(
            f"Cannot make {folder}: {error.strerror}. Give another folder with --out."
        ) from error
