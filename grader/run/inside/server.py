"""The warm server on Linux: it confines each fork, and times it from outside.

It never reads a job, so a fork holds nothing of another student or another case.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would bring in `enum`
import gc
import marshal
import os
import sys

from grader.run.inside.guard import make_guard
from grader.run.inside.host import ProcessHost
from grader.run.inside.jobs import run_only_job
from grader.run.inside.meter import TICK_SECONDS, Meter
from grader.run.inside.prepare import limit_resources, prepare_interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from grader.run.inside.messages import Policy, SentEnding

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER = 2
LANDLOCK_RESTRICT_SELF = 446
CLOCK_TICKS = os.sysconf("SC_CLK_TCK")
GROWTH_PAGES = 1000


def make_confiner(policy: Policy) -> Callable[[Meter], None]:
    import ctypes

    class Filter(ctypes.Structure):
        _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))

    libc = ctypes.CDLL(None)
    prctl, syscall = libc.prctl, libc.syscall
    ruleset, server = policy["landlock"], os.getpid()
    filters = [ctypes.byref(Filter(len(code) // 8, code)) for code in policy["seccomp"] or ()]
    # The server takes on all that it can live with, and its forks inherit that.
    limit_resources(policy)
    _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGCHLD])  # for `supervise` to wait for
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if filters and prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filters[0], 0, 0):
        os._exit(1)

    def confine(meter: Meter) -> None:
        prctl(PR_SET_PDEATHSIG, _signal.SIGKILL, 0, 0, 0)
        if os.getppid() != server:
            os._exit(1)
        if ruleset is not None:
            if syscall(LANDLOCK_RESTRICT_SELF, ruleset, 0):
                os._exit(1)
            os.close(ruleset)
        if filters and prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filters[1], 0, 0):
            os._exit(1)

    return confine


def _status(path: str) -> list[bytes]:
    with open(f"{path}/stat", "rb", buffering=0) as stat:
        return stat.read(4096).rpartition(b")")[2].split()


class Usage:
    """What a process has used since the last look."""

    def __init__(self, pid: int) -> None:
        self.path = f"/proc/{pid}"
        self.user = self.system = self.most_pages = 0

    def since_last_tick(self) -> float:
        try:
            fields = _status(self.path)
            states = [fields[0]]
            if fields[17] != b"1":  # Its first thread may be waiting for another.
                threads = os.listdir(f"{self.path}/task")
                states = [_status(f"{self.path}/task/{thread}")[0] for thread in threads]
        except (FileNotFoundError, ProcessLookupError):  # A thread has just ended.
            return 0.0 if os.access(self.path, os.F_OK) else TICK_SECONDS
        except OSError:
            return TICK_SECONDS
        user, system, pages = int(fields[11]), int(fields[12]), int(fields[21])
        ticks = user - self.user
        # The kernel's time for new memory is left out, or a hoarder would race the two limits.
        if pages < self.most_pages + GROWTH_PAGES:
            ticks += system - self.system
        self.user, self.system, self.most_pages = user, system, max(pages, self.most_pages)
        seconds = ticks / CLOCK_TICKS
        return seconds if b"R" in states or b"D" in states else max(seconds, TICK_SECONDS)


def supervise(pid: int, meter: Meter, grader: int) -> SentEnding:
    usage = Usage(pid)
    limit = ""
    while True:
        if _signal.sigtimedwait([_signal.SIGCHLD], TICK_SECONDS) is None:
            limit = limit or meter.charge(usage.since_last_tick())
            if limit or os.getppid() != grader:
                os.kill(pid, _signal.SIGKILL)
        ended, status = os.waitpid(pid, os.WNOHANG)
        if ended:
            return limit, os.waitstatus_to_exitcode(status), meter.total


def main() -> None:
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
