"""A finding: one thing that a student is told about one problem."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from grader.results import LINES_IN_A_FILE, Example, FindingResult, ProgramFile, Replay


class Finding(NamedTuple):
    """`FindingResult` says what each field holds. Here `line` is a place, in any file."""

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

    def stored(self, text: str, modules: Sequence[ProgramFile]) -> FindingResult:
        """A program can claim any line on the log, so those outside its files are dropped."""
        ends = [each.count("\n") + 1 for each in (text, *(m["source"] for m in modules))]

        def is_there(place: int) -> bool:
            file, line = divmod(place, LINES_IN_A_FILE)
            return 0 <= file < len(ends) and 0 < line <= ends[file]

        file, line = divmod(self.line if self.line and is_there(self.line) else 0, LINES_IN_A_FILE)
        steps = self.replay and [step for step in self.replay["steps"] if is_there(step["line"])]
        changed = {
            "file": modules[file - 1]["file"] if file else None,
            "line": line or None,
            "frames": [{"function": name, "line": n} for name, n in self.frames if is_there(n)],
            "replay": self.replay | {"steps": steps} if self.replay and steps else None,
            "variables": dict(self.variables),
        }
        return cast(FindingResult, self._asdict() | changed | {"lines": [], "gap": None})


def note(kind: str, title: str, message: str, line: int | None = None) -> Finding:
    return Finding(kind, title, message, costs_points=False, line=line)
