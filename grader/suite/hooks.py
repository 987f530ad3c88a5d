"""Calls the instructor's hooks that judge a program, which run in the grader's own process."""

import sys
import traceback
from collections.abc import Callable
from opcode import opmap
from time import monotonic
from types import FrameType
from typing import Any

from grader.assignment.bundle import Bundle
from grader.values import shortened

MOST_STEPS = 5_000_000
MOST_SECONDS = 120  # A loop that sleeps would take days over that many steps.
# In `while True: pass`, Python 3.11 never comes to a new line. 3.10 has no such jump.
_JUMP_TO_ITSELF = bytes([opmap.get("JUMP_BACKWARD", 0), 1])


class _Endless(BaseException):
    """Unlike an Exception, this gets past a hook's own `except Exception`."""


def within_steps(bundle: Bundle, hook: Callable[..., Any], *args: Any) -> Any:
    """Lines are counted, so a busy hook is stopped at the same point on any machine."""
    steps, deadline = 0, monotonic() + MOST_SECONDS

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps
        steps += 1
        if event == "call":
            if frame.f_code.co_filename not in bundle.files:
                return None
            frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        if steps > MOST_STEPS or monotonic() > deadline:
            raise _Endless
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        return hook(*args)
    except _Endless as stop:
        error = TimeoutError(f"it had not ended after {steps - 1:,} steps")
        raise error.with_traceback(stop.__traceback__) from None
    except SystemExit as stop:
        raise RuntimeError("it exited").with_traceback(stop.__traceback__) from None
    finally:
        sys.settrace(before)


def objection(bundle: Bundle, hook: Callable[..., Any], *args: Any) -> str:
    """The sentence of the hook's `assert` that fails. It is empty if the hook is content."""
    try:
        # To return False is a likely slip for an assert, and must not pass every program.
        return "This is not right." if within_steps(bundle, hook, *args) is False else ""
    except AssertionError as error:
        if said := str(error).strip():
            return shortened(said, 600)
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if frame.filename in bundle.files][-1]
        line = bundle.files[last.filename].split("\n")[(last.lineno or 1) - 1]
        return f"This should be true: {line.strip().removeprefix('assert ')}"
