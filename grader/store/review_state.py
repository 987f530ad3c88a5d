"""What the review page remembers for one person. Losing it loses no mark."""

import hashlib
import json
from pathlib import Path
from typing import Any

from grader.errors import UnusableError
from grader.files import write_atomically
from grader.marks.editing import content_of
from grader.store import paths

FORMAT = 1


def content_name(content: bytes) -> str:
    """Empty for no file."""
    return hashlib.sha256(content).hexdigest()[:24] if content else ""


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
        self.done: list[Any] = stored.get("done", [])
        self.undone: list[Any] = stored.get("undone", [])

    def save(self) -> None:
        steps = {"done": self.done, "undone": self.undone}
        stored = {"format": FORMAT, "hides_names": self.hides_names, **steps}
        write_atomically(self._path, json.dumps(stored))

    def keep(self, content: bytes) -> str:
        """Keeps a copy of an assistant's file, and returns the name to ask for it by."""
        if name := content_name(content):
            write_atomically(self._path.with_name(f"{name}.csv"), content)
        return name

    def kept(self, name: str) -> bytes:
        content = content_of(self._path.with_name(f"{name}.csv")) if name.isalnum() else b""
        if content_name(content) != name:
            raise UnusableError(f"The copy of that file in {self._path.parent} is gone.")
        return content
