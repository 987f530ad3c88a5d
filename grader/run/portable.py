"""The launcher for every platform: a new interpreter for each job."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

from grader.run.inside.single import EXIT_CODES
from grader.run.launcher import Allowance, Ending, ProcessLauncher, framed
from grader.run.policy import command

POLL_SECONDS = 0.1
# The process times itself. The wall clock is for one that stops its own timer, and leaves room
# for a busy machine; for one that has yet to start, it leaves room for slow imports too.
WALL_FACTOR = 6
START_SECONDS = 60.0


class PortableLauncher(ProcessLauncher):
    def preamble(self, allowance: Allowance) -> bytes:
        return framed((self.policy, tuple(allowance)))

    def run_process(self, allowance: Allowance) -> Ending:
        with ExitStack() as stack:
            process = subprocess.Popen(
                command("grader.run.inside.single"),
                stdin=self.input,
                stdout=self.output,
                stderr=self.channel,
                env=self.environment,
                cwd=self.scratch,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            if sys.platform == "win32" and self.policy["limits"]:
                from grader.run.windows import job_object

                stack.enter_context(job_object(process.pid, self.policy["limits"][0] << 20))
            return self.wait(process, allowance)

    def wait(self, process: "subprocess.Popen[bytes]", allowance: Allowance) -> Ending:
        started = last_progress = time.monotonic()
        progress = 0
        while not _ends_soon(process):
            now = time.monotonic()
            size = os.fstat(self.channel.fileno()).st_size
            if size != progress:
                progress, last_progress = size, now
            if os.fstat(self.output.fileno()).st_size > allowance.output_bytes:
                return Ending("output_limit", 0, 0.0)
            if now - started > START_SECONDS + allowance.total_seconds * WALL_FACTOR:
                return Ending("timeout", 0, allowance.total_seconds)
            patience = allowance.call_seconds * WALL_FACTOR if progress else START_SECONDS
            if now - last_progress > patience:
                return Ending("timeout", 0, allowance.call_seconds * WALL_FACTOR)
        for limit, code in EXIT_CODES.items():
            by_timer = limit == "timeout" and process.returncode == -getattr(
                signal, "SIGPROF", code
            )
            if process.returncode == code or by_timer:
                spent = time.monotonic() - started >= allowance.total_seconds
                return Ending(limit, 0, allowance.total_seconds if spent else 0.0)
        return Ending("", process.returncode, 0.0)


def _ends_soon(process: "subprocess.Popen[bytes]") -> bool:
    """`Popen.wait` polls with growing naps on POSIX, which would double the cost of a case."""
    deadline = time.monotonic() + POLL_SECONDS
    while process.poll() is None:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.001)
    return True
