"""Runs one job: a program on some cases. The reference and every student's program come here."""

from __future__ import annotations

import gc
import sys

from grader.run.inside.harness import MOST_LOADING_SECONDS, Harness
from grader.run.inside.host import ProcessHost, receive
from grader.run.inside.testing import TEST_ACTIONS, run_tests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from grader.run.inside.messages import Host, Job, SentCase


def _turns(job: Job, harness: Harness) -> Iterator[tuple[Callable[[SentCase], None], SentCase]]:
    """A program that only defines things is not reset between calls that only gave a value."""
    for case in job["cases"]:
        yield harness.run_case, case
        step = case["steps"][0]
        is_bare = not (case["stdin"] or case["argv"] or step["decoy"] or harness.watchers)
        is_light = is_bare and job["only_defines"] and case["start"] == "refreshed"
        for packed, seed in case["more"]:
            step["packed"], case["seed"] = packed, seed
            yield (
                harness.call_again if is_light and harness.log.was_plain else harness.run_case,
                case,
            )


def run_job(job: Job, host: Host) -> None:
    host.emit("#ready")
    harness = Harness(job, host)
    log = harness.log
    began = host.cpu_seconds()
    for run, case in _turns(job, harness):
        if case["steps"][0]["action"] in TEST_ACTIONS:  # Then all are, and pytest starts only once.
            log.guarded(run_tests, harness)
            break
        log.guarded(run, case)
        ended = host.cpu_seconds()
        log.longest, began = max(log.longest, ended - began), ended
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
