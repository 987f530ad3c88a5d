"""A finding: one thing that a student is told about one problem."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from grader.results import Example, FindingResult, Replay


class Finding(NamedTuple):
    """`FindingResult` says what each field holds."""

    kind: str
    title: str
    message: str
    hint: str | None = None
    mistake: str | None = None
    costs_points: bool = True
    line: int | None = None
    line_is_guess: bool = False
    failures: int = 0
    example: Example | None = None
    frames: tuple[tuple[str, int], ...] = ()
    variables: Mapping[str, str] = {}
    replay: Replay | None = None
    for_instructor: str | None = None
    error: str | None = None

    def stored(self, last_line: int) -> FindingResult:
        """A program can claim any line on the log, so those outside its file are dropped."""
        frames = [{"function": name, "line": n} for name, n in self.frames if 0 < n <= last_line]
        line = self.line if 0 < (self.line or 0) <= last_line else None
        changed = {"frames": frames, "line": line, "variables": dict(self.variables)}
        return cast(FindingResult, self._asdict() | changed | {"lines": [], "gap": None})


def note(kind: str, title: str, message: str, line: int | None = None) -> Finding:
    return Finding(kind, title, message, costs_points=False, line=line)
