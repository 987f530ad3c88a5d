"""What the review page remembers for one person. Losing it loses no mark."""

import json
from pathlib import Path
from typing import Any

from grader.errors import UnusableError
from grader.files import write_atomically
from grader.store import paths

FORMAT = 1


class ReviewState:
    def __init__(self, folder: Path, marker: str | None) -> None:
        name = "instructor.json" if marker is None else f"marker-{marker}.json"
        self._path = folder / paths.REVIEW_STATE / name
        try:
            stored = dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            stored = {}
        if stored.get("format", FORMAT) != FORMAT:
            raise UnusableError(f"{self._path} is from a newer grader. Upgrade grader.")
        self.hides_names: bool = stored.get("hides_names", False)
        self.undo: list[Any] = stored.get("undo", [])

    def save(self) -> None:
        stored = {"format": FORMAT, "hides_names": self.hides_names, "undo": self.undo}
        write_atomically(self._path, json.dumps(stored))
