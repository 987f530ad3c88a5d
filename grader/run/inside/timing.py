"""The limits on time and output, where a process cannot be measured from outside.

A thread of its own times it, and whoever started it watches too, as a backstop.

By the wall's clock, a program that is blocked looks just like one that waits its turn on a busy
machine. So a watcher that sees no progress starts to compute, and counts its own time. Whatever
share of a core it gets, a program that wanted one would get too.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import os
import sys
from time import monotonic, process_time, sleep, thread_time
from zlib import crc32

from grader.run.inside.meter import TICK_SECONDS, Meter
from grader.run.inside.prepare import limit_resources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from grader.run.inside.messages import Policy, SentEnding

EXIT_CODES = {"timeout": 86, "output_limit": 87}
BUSY_SECONDS = 0.002
# Windows counts CPU time in steps of 1/64 s, so it takes a few ticks to tell asleep from awake.
TICKS_TO_SLEEP = 3
# When the backstop begins to doubt a process. One that has yet to start may have slow imports.
WALL_FACTOR = 2
START_SECONDS = 60.0
POLL_SECONDS = 0.1
_WORK = bytes(1 << 16)


def _wind_the_kernels_timer(meter: Meter) -> None:
    """One long operation can keep the watching thread from running. The kernel then ends it."""
    if sys.platform != "win32":
        _signal.setitimer(_signal.ITIMER_PROF, meter.call_seconds + TICK_SECONDS)


def _compute(seconds: float) -> None:
    """With a function that lets other threads run meanwhile."""
    end = thread_time() + seconds
    while thread_time() < end:
        crc32(_WORK)


def charges(pause: Callable[[float], object], goes_on: Callable[[], bool]) -> Iterator[float]:
    """For each tick, how long this process's other threads computed, or were blocked."""
    before, idle_ticks = process_time() - thread_time(), 0
    while True:
        (pause if idle_ticks < TICKS_TO_SLEEP else _compute)(TICK_SECONDS)
        if not goes_on():
            return
        used = process_time() - thread_time() - before
        before += used
        idle_ticks = idle_ticks + 1 if used < BUSY_SECONDS else 0
        yield TICK_SECONDS if idle_ticks >= 2 * TICKS_TO_SLEEP else max(0.0, used)


def _watch(meter: Meter) -> None:
    # Windows is slow to answer, and goes on naming a parent that has died.
    parents_id: Callable[[], int] = int if sys.platform == "win32" else os.getppid
    parent, leave = parents_id(), os._exit
    while parents_id() == parent:
        try:
            for seconds in charges(sleep, lambda: parents_id() == parent):
                _wind_the_kernels_timer(meter)
                if limit := meter.charge(seconds):
                    leave(EXIT_CODES[limit])
        except MemoryError:
            continue
        except OSError:
            break  # The program closed its output or the log.
    leave(1)


def time_itself(policy: Policy, meter: Meter) -> None:
    _wind_the_kernels_timer(meter)
    _thread.start_new_thread(_watch, (meter,))
    limit_resources(policy, cpu_too=True)


def backstop(
    exit_code: Callable[[], int | None],
    log: int,
    output: int,
    allowance: tuple[float, float, int],
) -> SentEnding:
    """Waits for a process that times itself. If that has not ended by then, the caller ends it."""
    call_seconds, total_seconds, output_bytes = allowance
    started = last_progress = monotonic()
    progress, stalled, overdue = 0, 0.0, 0.0
    while (code := _soon(exit_code)) is None:
        now = monotonic()
        size = os.fstat(log).st_size
        if size != progress:
            progress, last_progress, stalled = size, now, 0.0
        if os.fstat(output).st_size > output_bytes:
            return "output_limit", 0, 0.0
        is_late = now - started > START_SECONDS + total_seconds * WALL_FACTOR
        patience = call_seconds * WALL_FACTOR if progress else START_SECONDS
        if is_late or now - last_progress > patience:
            _compute(POLL_SECONDS)
            stalled, overdue = stalled + POLL_SECONDS, overdue + POLL_SECONDS * is_late
        if overdue > total_seconds:
            return "timeout", 0, total_seconds
        if stalled > call_seconds * WALL_FACTOR:
            return "timeout", 0, call_seconds
    if sys.platform != "win32" and code == -_signal.SIGPROF:
        code = EXIT_CODES["timeout"]
    for limit, limits_code in EXIT_CODES.items():
        if code == limits_code:
            return limit, 0, total_seconds if monotonic() - started >= total_seconds else 0.0
    return "", code, 0.0


def _soon(exit_code: Callable[[], int | None]) -> int | None:
    """`Popen.wait` polls with growing naps on POSIX, which would double the cost of a case."""
    deadline = monotonic() + POLL_SECONDS
    while (code := exit_code()) is None and monotonic() < deadline:
        sleep(0.001)
    return code
