"""Watches a program's own lines run, for explanations and for `require`."""

from __future__ import annotations

import sys

from grader.run.inside.errors import PROGRAM_FILES, OutOfSteps, hand_over, tagged_variables
from grader.tagging import MAX_CHARACTERS, TOO_LARGE, tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from grader.run.inside.messages import Details, Host, SentWatch

# A long replay keeps its start and its end. Each has at most so many steps and characters,
# since the two together must not be too large to tag.
FIRST_STEPS, LAST_STEPS, MOST_CHARACTERS = 200, 100, MAX_CHARACTERS * 9 // 20


def _line_of(frame: FrameType) -> int:
    return frame.f_lineno + PROGRAM_FILES[frame.f_code.co_filename]


class Tracer:
    """Follows one call, or one run of a script. The modes of a watch are:

    steps   only stop a call that takes too many
    trial   the same, by raising an error in it, for a program that catches none
    lines   also report which lines ran, and which of them printed
    replay  also report the variables at each step
    stuck   report the lines of the loop that does not end
    ran     note each line that runs, "recursion", and "more" if there are too many to follow
    """

    def __init__(self, watch: SentWatch, host: Host, stop: Callable[[Details], None]) -> None:
        self.mode, self.most_steps = watch["mode"], watch["most_steps"]
        self.only_counts = self.mode in ("steps", "trial", "ran")
        self.host, self.stop = host, stop
        self.steps = self.depth = self.written = self.last_line = self.replay_characters = 0
        self.lines: set[int] = set()
        self.printing: list[int] = []
        self.first_steps: list[Any] = []
        self.last_steps: list[tuple[int, Any]] = []  # each with its size
        self.lines_run = 0
        self.ends_of_input = 0
        self.shallowest = sys.maxsize
        self.args: list[Any] = []
        self.noted: set[object] = set()
        self.on_event = self.count if self.only_counts else self.record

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
        if self.only_counts:
            return {}
        while sum(size for size, _ in self.last_steps) > MOST_CHARACTERS:
            del self.last_steps[0]
        replay = [*self.first_steps, *(step for _, step in self.last_steps)]
        return {"trace": [sorted(self.lines), self.printing, replay, self.ends_of_input]}

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.mode == "ran":
            return self.note_call(frame)
        if frame.f_code.co_filename not in PROGRAM_FILES:
            return None
        if not (self.depth or self.only_counts):
            self.written = self.host.printed_bytes()  # What a box printed is no line's doing.
        self.depth += 1
        return self.on_event

    def note_call(self, frame: FrameType) -> Any:
        code, outer = frame.f_code, frame.f_back
        is_own = code.co_filename in PROGRAM_FILES or code.co_filename.startswith("<module ")
        while is_own and outer and "recursion" not in self.noted:
            if outer.f_code is code:
                self.note("recursion")
            outer = outer.f_back
        return self.note_line if is_own and "more" not in self.noted else None

    def note_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps += 1
        if self.steps > self.most_steps:
            self.note("more")
            frame.f_trace_lines = False
        elif PROGRAM_FILES.get(frame.f_code.co_filename) == 0:
            self.note(frame.f_lineno)
        return self.note_line

    def note(self, fact: object) -> None:
        if fact not in self.noted:
            self.noted.add(fact)
            self.host.emit(f"#ran {fact}")

    def count(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps += 1
        if self.steps > self.most_steps:
            if self.mode == "trial":
                raise OutOfSteps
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
                self.last_line = _line_of(frame.f_back)
        elif event == "exception" and isinstance(argument, tuple):
            self.ends_of_input += argument[0] is EOFError
        elif event == "line":
            self.last_line = _line_of(frame)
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
        code, known = frame.f_code, frame.f_globals
        variables = tagged_variables(frame.f_locals)
        used = tagged_variables({name: known[name] for name in code.co_names if name in known})
        variables.update({name: text for name, text in used.items() if name not in variables})
        args = tag(self.args)
        self.lines_run += 1
        step = [self.lines_run, self.last_line, code.co_name, self.depth, variables, args]
        text = tag(step)  # as it will be sent, with its values quoted once more
        size = MAX_CHARACTERS if text == TOO_LARGE else len(text)
        self.replay_characters += size
        if self.lines_run <= FIRST_STEPS and self.replay_characters <= MOST_CHARACTERS:
            self.first_steps.append(step)
        else:
            self.last_steps.append((size, step))
            del self.last_steps[:-LAST_STEPS]
