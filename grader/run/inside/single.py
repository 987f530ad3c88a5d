"""The portable launcher's process: started for one job, and timed by a thread of its own."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import os
import sys
from time import process_time, sleep

from grader.run.inside.guard import make_guard
from grader.run.inside.harness import run_job
from grader.run.inside.host import ProcessHost, receive
from grader.run.inside.meter import TICK_SECONDS, Meter
from grader.run.inside.prepare import limit_resources, prepare_interpreter

EXIT_CODES = {"timeout": 86, "output_limit": 87}
BUSY_SECONDS = 0.002
# Windows counts CPU time in steps of 1/64 s, so it takes a few ticks to tell asleep from awake.
TICKS_TO_SLEEP = 3


def _wind_the_kernels_timer(meter: Meter) -> None:
    """One long operation can keep the watching thread from running. The kernel then ends it."""
    if sys.platform != "win32":
        _signal.setitimer(_signal.ITIMER_PROF, meter.call_seconds + TICK_SECONDS)


def watch(meter: Meter) -> None:
    grader, leave = os.getppid(), os._exit
    before = process_time()
    idle_ticks = 0
    while os.getppid() == grader:
        _wind_the_kernels_timer(meter)
        sleep(TICK_SECONDS)
        used = process_time() - before
        before += used
        idle_ticks = idle_ticks + 1 if used < BUSY_SECONDS else 0
        try:
            limit = meter.charge(TICK_SECONDS if idle_ticks >= TICKS_TO_SLEEP else used)
        except MemoryError:
            continue
        except OSError:
            break  # The program closed its output or the channel.
        if limit:
            leave(EXIT_CODES[limit])
    leave(1)


def main() -> None:
    policy, allowance = receive()
    prepare_interpreter(policy)
    host = ProcessHost(policy["scratch"])
    meter = Meter(host, *allowance)
    _wind_the_kernels_timer(meter)
    _thread.start_new_thread(watch, (meter,))
    limit_resources(policy, cpu_too=True)
    if policy["audit_hook"]:
        sys.addaudithook(make_guard(policy))
    run_job(receive(), host)
