"""The warm server for a system that has `fork` but is not Linux. Each fork times itself."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os

from grader.run.inside.serving import serve
from grader.run.inside.timing import backstop, time_itself

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.run.inside.messages import SentEnding
    from grader.run.inside.meter import Meter


def supervise(pid: int, meter: Meter, grader: int) -> SentEnding:
    ended = 0

    def exit_code() -> int | None:
        nonlocal ended
        if os.getppid() != grader:
            os.kill(pid, _signal.SIGKILL)
        ended, status = os.waitpid(pid, os.WNOHANG)
        return os.waitstatus_to_exitcode(status) if ended else None

    allowance = meter.call_seconds, meter.total_seconds, meter.host.output_bytes
    ending = backstop(exit_code, meter.host.log, meter.host.output, allowance)
    if not ended:
        os.kill(pid, _signal.SIGKILL)
        os.waitpid(pid, 0)
    return ending


def main() -> None:
    serve(lambda policy: lambda meter: time_itself(policy, meter), supervise)
