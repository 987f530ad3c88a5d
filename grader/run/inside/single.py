"""The portable launcher's process, which is started for one job."""

from __future__ import annotations

from grader.run.inside.guard import make_guard
from grader.run.inside.host import ProcessHost, receive
from grader.run.inside.jobs import run_only_job
from grader.run.inside.meter import Meter
from grader.run.inside.prepare import prepare_interpreter
from grader.run.inside.timing import time_itself


def main() -> None:
    policy, allowance = receive()
    prepare_interpreter(policy)
    host = ProcessHost(policy["scratch"])
    time_itself(policy, Meter(host, *allowance))
    run_only_job(host, make_guard(policy) if policy["audit_hook"] else None)
