"""What a person at the screen would see besides the output: prompts, reads and complaints."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.run.inside.messages import Host

MOST_READS = 500  # that are noted in one step
MOST_CHARACTERS = 2000  # of one prompt, and of what is written to standard error


class _Keyboard:
    """Standard input, which tells the console each time that it is read."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":
            CONSOLE.note_read()
        return getattr(self.stream, name)

    def readline(self, *size: int) -> Any:
        CONSOLE.note_read()
        return self.stream.readline(*size)

    def read(self, *size: int) -> Any:
        CONSOLE.note_read(is_to_the_end=not size)
        return self.stream.read(*size)

    def readlines(self, *size: int) -> Any:
        CONSOLE.note_read(is_to_the_end=True)
        return self.stream.readlines(*size)

    def __next__(self) -> Any:
        CONSOLE.note_read()
        return next(self.stream)

    def __iter__(self) -> _Keyboard:
        return self

    __enter__ = __iter__

    def __exit__(self, *error: object) -> None:
        self.stream.close()


def running_lines() -> list[int]:
    """Of the program's own files, the innermost first."""
    frame: Any = sys._getframe(1)
    lines = []
    while frame and frame.f_globals.get("__name__") != "grader.run.inside.harness":
        if frame.f_code.co_filename.startswith(("<program>", "<module ")):
            lines.append(frame.f_lineno)
        frame = frame.f_back
    return lines


class Console:
    def __init__(self) -> None:
        self.host: Host | None = None
        self.prompt = ""  # of the call of `input` that is being made
        self.reads: list[tuple[int, str, str]] = []
        self.complaint = ""
        self.listener: Callable[[str, bool], None] | None = None  # in a conversation

    def attach(self, host: Host) -> None:
        """Call this whenever the host has given the program its streams."""
        self.host = host
        if type(sys.stdin) is not _Keyboard:
            vars(sys)["stdin"] = _Keyboard(sys.stdin)
            vars(sys.stderr)["write"] = self.complain

    def begin_step(self) -> None:
        self.reads, self.complaint = [], ""

    def complain(self, text: str) -> int:
        self.complaint = (self.complaint + text)[-MOST_CHARACTERS:]
        return len(text)

    def note_read(self, is_to_the_end: bool = False) -> None:
        prompt, self.prompt = self.prompt, ""
        if self.listener:
            return self.listener(prompt, is_to_the_end)
        if self.host is None or len(self.reads) >= MOST_READS:
            return
        if lines := running_lines():  # A box's reads are the course's own.
            place = " ".join(map(str, sorted(set(lines))))
            self.reads.append((self.host.printed_bytes(), prompt[:MOST_CHARACTERS], place))

    def reads_in(self, output: str) -> list[list[object]]:
        """The fields of each `Read`. `output` is all that the step has printed."""
        assert self.host
        start = self.host.printed_bytes() - len(output.encode("utf-8", "replace"))
        return [[max(0, at - start), prompt, place] for at, prompt, place in self.reads]


CONSOLE = Console()
