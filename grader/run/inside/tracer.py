"""Watches a program's own lines run, for explanations. Scores never depend on it."""

from __future__ import annotations

import sys

from grader.run.inside.errors import PROGRAM_FILES, hand_over, tagged_variables
from grader.tagging import tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from grader.run.inside.messages import Details, Host

MAX_REPLAY_CHARACTERS = 60_000


class Tracer:
    """Follows one call, or one run of a script. `watch` is a mode and its most steps.

    steps   only stop a call that takes too many
    lines   also report which lines ran, and which of them printed
    replay  also report the variables at each step
    stuck   report the lines of the loop that does not end
    """

    def __init__(self, watch: tuple[str, int], host: Host, stop: Callable[[Details], None]) -> None:
        self.mode, self.most_steps = watch
        self.host, self.stop = host, stop
        self.steps = self.depth = self.written = self.last_line = self.replay_characters = 0
        self.lines: set[int] = set()
        self.printing: list[int] = []
        self.replay: list[Any] = []
        self.cut_short = False
        self.ends_of_input = 0
        self.shallowest = sys.maxsize
        self.args: list[Any] = []
        self.on_event = self.count if self.mode == "steps" else self.record

    def follow(self, function: Callable[..., Any], args: list[Any], details: Details) -> Any:
        self.args = args
        outer = sys.gettrace()
        sys.settrace(self.on_call)
        try:
            return hand_over(function, args)
        finally:
            sys.settrace(outer)
            details.update(self.report())

    def report(self) -> Details:
        if self.mode == "steps":
            return {}
        return {
            "trace": [
                sorted(self.lines),
                self.printing,
                self.replay,
                self.cut_short,
                self.ends_of_input,
            ]
        }

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename not in PROGRAM_FILES:
            return None
        if not self.depth and self.mode != "steps":
            self.written = self.host.printed_bytes()  # What a box printed is no line's doing.
        self.depth += 1
        return self.on_event

    def count(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps += 1
        if self.steps > self.most_steps:
            self.stop({"stop": "steps", **self.report()})
        return self.on_event

    def record(self, frame: FrameType, event: str, argument: object) -> Any:
        written = self.host.printed_bytes()
        if written > self.written and self.last_line not in self.printing:
            self.printing.append(self.last_line)
        self.written = written
        if event == "return":
            self.depth -= 1
            if frame.f_back is not None and frame.f_back.f_code.co_filename in PROGRAM_FILES:
                self.last_line = frame.f_back.f_lineno
        elif event == "exception" and isinstance(argument, tuple):
            self.ends_of_input += argument[0] is EOFError
        elif event == "line":
            self.last_line = frame.f_lineno
            if self.mode == "stuck":
                self.note_stuck_line()
            else:
                self.lines.add(self.last_line)
            if self.mode == "replay" and not frame.f_code.co_name.endswith(("comp>", "genexpr>")):
                self.note_step(frame)
        return self.count(frame, event, argument)

    def note_stuck_line(self) -> None:
        # If one line never finishes, this mark is all that the grader will get.
        self.host.emit(f"#line {self.last_line}")
        if self.steps * 2 > self.most_steps and self.depth <= self.shallowest:
            if self.depth < self.shallowest:
                self.shallowest = self.depth
                self.lines.clear()
            self.lines.add(self.last_line)

    def note_step(self, frame: FrameType) -> None:
        if self.cut_short:
            return
        step = [
            self.last_line,
            frame.f_code.co_name,
            self.depth,
            tagged_variables(frame.f_locals),
            tag(self.args),
        ]
        self.replay_characters += len(tag(step))
        self.cut_short = self.replay_characters > MAX_REPLAY_CHARACTERS
        if not self.cut_short:
            self.replay.append(step)
