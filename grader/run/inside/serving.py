"""What both warm servers do: fork for each job, and say how the fork ended.

A server never reads a job, so a fork holds nothing of another student or another case.
"""

from __future__ import annotations

import gc
import marshal
import os
import sys

from grader.run.inside.guard import make_guard
from grader.run.inside.host import ProcessHost, receive
from grader.run.inside.jobs import run_job
from grader.run.inside.meter import Meter
from grader.run.inside.prepare import prepare_interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.run.inside.messages import Policy, SentEnding


def run_only_job(host: ProcessHost, guard: Any) -> None:
    """A job is thousands of objects, which no collection of garbage need ever look through."""
    gc.disable()
    job = receive()
    gc.freeze()
    gc.enable()
    if guard:
        sys.addaudithook(guard)
    run_job(job, host)


def serve(
    make_confiner: Callable[[Policy], Callable[[Meter], None]],
    supervise: Callable[[int, Meter, int], SentEnding],
) -> None:
    """Each fork calls the confiner. `supervise` gets the ids of the fork and of the grader."""
    commands, replies = int(sys.argv[1]), int(sys.argv[2])
    grader = os.getppid()
    with open(commands, "rb", closefd=False) as first_command:
        policy = marshal.load(first_command)
    prepare_interpreter(policy)
    confine = make_confiner(policy)
    guard = make_guard(policy) if policy["audit_hook"] else None
    host = ProcessHost(policy["scratch"])
    gc.freeze()  # A collection in a fork would otherwise copy every page.
    try:
        os.write(replies, marshal.dumps(None))
        while command := os.read(commands, 256):
            meter = Meter(host, *marshal.loads(command))
            pid = os.fork()
            if pid == 0:
                try:
                    os.close(commands)
                    os.close(replies)
                    confine(meter)
                    run_only_job(host, guard)
                finally:
                    os._exit(1)
            os.write(replies, marshal.dumps(supervise(pid, meter, grader)))
    except BrokenPipeError:
        pass
    # Reached only when the grader went without tidying up, such as when it was killed.
    import shutil

    shutil.rmtree(policy["scratch"], ignore_errors=True)
    os._exit(0)
