"""Runs one job: a program on some cases. The reference and every student's program come here."""

from __future__ import annotations

import gc
import sys

from grader.run.inside.harness import MOST_LOADING_SECONDS, Harness
from grader.run.inside.host import ProcessHost, receive
from grader.run.inside.testing import TEST_ACTIONS, run_tests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grader.run.inside.messages import Host, Job


def run_job(job: Job, host: Host) -> None:
    host.emit("#ready")
    harness = Harness(job, host)
    log = harness.log
    for case in job["cases"]:
        if case["steps"][0]["action"] in TEST_ACTIONS:  # Then all are, and pytest starts only once.
            log.guarded(run_tests, harness)
            break
        began = host.cpu_seconds()
        log.guarded(harness.run_case, case)
        log.longest = max(log.longest, host.cpu_seconds() - began)
        is_slow = log.loading_seconds > MOST_LOADING_SECONDS and case["start"] == "clean"
        if is_slow or log.characters > job["most_characters"]:
            break
    log.finish()


def run_only_job(host: ProcessHost, guard: Any) -> None:
    """A job is thousands of objects, which no collection of garbage need ever look through."""
    gc.disable()
    job = receive()
    gc.freeze()
    gc.enable()
    if guard:
        sys.addaudithook(guard)
    run_job(job, host)
