"""What a run produced, read from the channel. The student's program can write anything there."""

import re
from typing import Any, NamedTuple

from grader.values import untag

# Stops that cost a process, or real time, and so end their rubric item.
COSTLY_STOPS = frozenset({"timeout", "memory", "output_limit", "died", "steps"})
_STOPS = COSTLY_STOPS | {"exception", "forbidden", "exited_early", "missing_function"}
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-fA-F]+")


class Error(NamedTuple):
    type_name: str
    message: str
    frames: tuple[tuple[str, int], ...]  # the student's own (function, line), outermost first
    variables: tuple[tuple[str, str], ...]  # (name, tagged value)

    @property
    def line(self) -> int | None:
        return self.frames[-1][1] if self.frames else None


class TraceStep(NamedTuple):
    line: int
    function: str
    depth: int
    variables: tuple[tuple[str, str], ...]
    args: str


class Trace(NamedTuple):
    lines: tuple[int, ...]
    printing_lines: tuple[int, ...] = ()
    steps: tuple[TraceStep, ...] = ()
    cut_short: bool = False


class Outcome(NamedTuple):
    """One call; or the end of a script, whose value is all that the script printed."""

    value: str = ""  # tagged
    after: str | None = None  # the tagged arguments, if they changed
    stop: str | None = None  # why it did not return; "unrun" if it was never tried
    printed: str = ""  # by the student's code, where the boxes do the printing
    error: Error | None = None
    trace: Trace | None = None
    ends_script: bool = False

    @property
    def text(self) -> str:
        """A script's output."""
        printed = untag(self.value)
        return printed if isinstance(printed, str) else ""


class ScriptRun(NamedTuple):
    calls: tuple[Outcome, ...]
    end: Outcome


UNRUN = Outcome(stop="unrun")
DIED = Outcome(stop="died")


def read_outcome(line: str, scratch: str) -> Outcome:
    try:
        value, after, rest = line.split("\t")
        if not rest:
            return Outcome(value, after or None) if value else DIED
        extras = untag(rest)
        stop = extras.get("stop")
        if stop is not None and stop not in _STOPS:
            return DIED
        return Outcome(
            value,
            after or None,
            stop,
            _steady(extras.get("printed", ""), scratch),
            _error(scratch, *extras["error"]) if "error" in extras else None,
            _trace(*extras["trace"]) if "trace" in extras else None,
            "end" in extras,
        )
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        return DIED


def _steady(text: Any, scratch: str) -> str:
    """Without what differs from one run to the next."""
    return _ADDRESS.sub("0x...", str(text)[:2000]).replace(scratch, ".")


def _pairs(variables: Any) -> tuple[tuple[str, str], ...]:
    return tuple((str(name)[:80], str(value)) for name, value in list(variables.items())[:50])


def _error(scratch: str, type_name: Any, message: Any, frames: Any, variables: Any) -> Error:
    own_frames = tuple((str(function)[:80], int(line)) for function, line in frames[:10])
    return Error(str(type_name)[:80], _steady(message, scratch), own_frames, _pairs(variables))


def _trace(lines: Any, printing_lines: Any, steps: Any, cut_short: Any) -> Trace:
    read_steps = tuple(
        TraceStep(int(line), str(function)[:80], int(depth), _pairs(variables), str(args))
        for line, function, depth, variables, args in steps
    )
    return Trace(
        tuple(map(int, lines)), tuple(map(int, printing_lines)), read_steps, bool(cut_short)
    )
