"""Remembers the version of the work that each decision was first seen with."""

import json
from collections.abc import Mapping
from pathlib import Path

from grader.errors import UnusableError
from grader.files import write_atomically
from grader.store import paths
from grader.store.locking import locked

_FORMAT = 1


def read_seen(folder: Path) -> dict[str, str]:
    """By each decision's key. `remember` warns of a file that cannot be read."""
    try:
        return _load(folder / paths.SEEN) or {}
    except UnusableError:
        return {}


def remember(folder: Path, versions: Mapping[str, str], as_read: Mapping[str, str]) -> list[str]:
    """Returns warnings. What another command has put there since it was read is left alone."""
    if not versions:
        return []
    path = folder / paths.SEEN
    try:
        with locked(folder, "decisions"):
            known = _load(path)
            rows = dict(known or {})
            rows |= {key: new for key, new in versions.items() if rows.get(key) == as_read.get(key)}
            write_atomically(path, json.dumps({"format": _FORMAT, "rows": rows}))
    except UnusableError as error:
        return [f"Changes to submissions will go unnoticed. {error}"]
    damaged = (
        f"{path} was damaged and has been started afresh, so a submission that changed "
        "before now goes unnoticed. Check that the overrides still fit."
    )
    return [damaged] if known is None else []


def _load(path: Path) -> dict[str, str] | None:
    """None when the file is damaged."""
    try:
        document = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(document, dict):
        return None
    version, rows = document.get("format"), document.get("rows")
    if isinstance(version, int) and version > _FORMAT:
        raise UnusableError(
            f"{path} has format {version}, and this grader reads format {_FORMAT}. Upgrade grader."
        )
    is_whole = isinstance(rows, dict) and {*map(type, rows.values())} <= {str}
    return rows if version == _FORMAT and is_whole else None
