"""Remembering which submission each override was written for."""

import hashlib
import json
from collections.abc import Collection, Sequence
from pathlib import Path

from grader.errors import UnusableError
from grader.files import write_atomically
from grader.marks.records import Override, Overrides
from grader.results import StudentResult
from grader.sheets import loose_id
from grader.store import paths

_FORMAT = 1


def outdated_rows(
    written_for: Sequence[tuple[Override, StudentResult]],
    overrides: Overrides,
    folder: Path,
    confirmed: Collection[str] = (),
) -> tuple[list[tuple[Override, StudentResult]], list[str]]:
    """The rows whose student has handed in something else since, and a warning for each.

    The rows of the `confirmed` students are taken to fit their new work.
    """
    if not written_for:
        return [], []
    outdated = []
    path = folder / paths.SEEN
    warnings = []
    try:
        known = _load(path)
    except UnusableError as error:
        return [], [str(error)]
    if known is None:
        warnings.append(
            f"{path} was damaged and has been started afresh, so a submission that changed "
            "before now goes unnoticed. Check that the overrides still fit."
        )
    fingerprints = dict(known or {})
    for row, student in written_for:
        if student["id"] in confirmed:
            fingerprints[_key(row, student)] = student["fingerprint"]
        # A marker may have worked on a copy of the folder that is older than this one.
        saw = overrides.saw.get((row.marker, loose_id(student["id"])))
        first_seen = fingerprints.setdefault(_key(row, student), saw or student["fingerprint"])
        if first_seen != student["fingerprint"]:
            outdated.append((row, student))
            warnings.append(
                f"{overrides.place(row)}: the submission of {student['id']} has changed since this "
                f'"{row.action}" was written, and the row stands. Remove it, or confirm it '
                "in `grader review` or by changing its value or comment."
            )
    if fingerprints != known:
        try:
            write_atomically(path, json.dumps({"format": _FORMAT, "rows": fingerprints}, indent=1))
        except UnusableError as error:
            warnings.append(f"Later changes to submissions will go unnoticed. {error}")
    return outdated, warnings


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
            f"{path} has format {version}, and this grader reads format {_FORMAT}, so changed "
            "submissions were not looked for. Upgrade grader."
        )
    return rows if version == _FORMAT and isinstance(rows, dict) else None


def _key(row: Override, student: StudentResult) -> str:
    """Made from the row's meaning, so that moving it or saving it in a spreadsheet is no edit."""
    value = [str(part) for part in row.value] if isinstance(row.value, tuple) else str(row.value)
    meaning = [row.action, student["id"], (row.problem or "").lower(), value, row.comment.split()]
    if row.saved_as:  # Editing a saved comment says nothing about one student's new work.
        meaning = ["use", *meaning[1:3], row.saved_as]
    if row.item or row.code_line:
        meaning.append(f"{row.item} {row.code_line}")
    return hashlib.sha256(json.dumps(meaning).encode()).hexdigest()[:32]
