"""Keeps what a results folder is about to lose, in a folder of its own under `earlier`."""

import shutil
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import count
from pathlib import Path

from grader.errors import UnusableError
from grader.files import write_atomically
from grader.marks.changes import Change
from grader.sheets import Style, as_text, sheet_bytes
from grader.store import paths


def keep(
    folder: Path, copied: Iterable[Path], moved: Iterable[Path], changes: Sequence[Change]
) -> Path | None:
    """Returns the place, or None if none of the files was there."""
    time = f"{datetime.now():%Y-%m-%d_%H%M%S}"
    places = (folder / paths.EARLIER / (f"{time}_{n}" if n > 1 else time) for n in count(1))
    place = next(each for each in places if not each.exists())
    try:
        for files, transfer in ((copied, shutil.copyfile), (moved, shutil.move)):
            for path in filter(Path.is_file, files):
                kept = place / path.relative_to(folder)
                kept.parent.mkdir(parents=True, exist_ok=True)
                transfer(path, kept)
    except OSError as error:
        raise UnusableError(
            f"Cannot keep the earlier results in {place}: {error.strerror}. They were not replaced."
        ) from error
    if changes:
        rows = [("student", "before", "now", "problems"), *(map(as_text, c) for c in changes)]
        table = sheet_bytes(map(list, rows), Style(byte_order_mark=True))
        write_atomically(place / paths.CHANGES, table)
    return place if place.exists() else None
