"""Decides, tick by tick, when a student's process has had its time."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.run.inside.host import ProcessHost

TICK_SECONDS = 0.02


class Meter:
    """A call is charged for the time it computes or blocks, never for waiting its turn on a core.

    Each line on the log ends a call, so growth of the log starts the clock again.
    """

    def __init__(
        self, host: ProcessHost, call_seconds: float, total_seconds: float, output_bytes: int
    ) -> None:
        self.host = host
        self.call_seconds = call_seconds
        self.total_seconds = total_seconds
        host.output_bytes = output_bytes
        self.progress = -1
        self.this_call = self.total = 0.0

    def charge(self, seconds: float) -> str:
        """Returns the limit that has been reached, if one has."""
        self.total += seconds
        progress = os.fstat(self.host.log).st_size
        self.this_call = self.this_call + seconds if progress == self.progress else 0.0
        self.progress = progress
        if os.fstat(self.host.output).st_size > self.host.output_bytes:
            return "output_limit"
        if self.this_call >= self.call_seconds or self.total >= self.total_seconds:
            return "timeout"
        return ""
