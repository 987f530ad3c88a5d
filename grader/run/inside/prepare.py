"""Setting up the interpreter that a program will get, the same for both launchers."""

from __future__ import annotations

import os
import site
import sys

from grader.run.inside.figures import FIGURES
from grader.run.inside.habits import allow_files, allow_habits
from grader.run.inside.paper import PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.run.inside.messages import Policy

MEGABYTE = 1 << 20


def prepare_interpreter(policy: Policy) -> None:
    sys.path[:] = [*sys.path[1:], *policy["packages"]]
    site.setquit()
    site.sethelper()
    allow_files(policy["scratch"])
    for name in policy["preload"]:
        try:
            if name == "turtle":
                PAPER.take_over()
            __import__(name)
            if name == "matplotlib.pyplot":
                FIGURES.take_over("pandas" in policy["preload"])
        except Exception:
            pass  # The student's own import will fail in the same way, and be reported.
    allow_habits()
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    os.chdir(policy["scratch"])


def limit_resources(policy: Policy, cpu_too: bool = False) -> None:
    if sys.platform == "win32" or policy["limits"] is None:
        return
    import resource

    memory_mb, file_mb, total_seconds = policy["limits"]
    try:
        with open("/proc/self/statm", "rb") as statm:
            in_use = int(statm.read().split()[0]) * resource.getpagesize()
    except OSError:
        in_use = 0
    wanted = {
        resource.RLIMIT_AS: in_use + memory_mb * MEGABYTE,
        resource.RLIMIT_FSIZE: file_mb * MEGABYTE,
        resource.RLIMIT_CORE: 0,
    }
    if cpu_too:  # a last resort, for a process that has lost whoever was timing it
        wanted[resource.RLIMIT_CPU] = int(total_seconds) * 2 + 10
    for kind, amount in wanted.items():
        hard = resource.getrlimit(kind)[1]
        allowed = amount if hard == resource.RLIM_INFINITY else min(amount, hard)
        try:
            resource.setrlimit(kind, (allowed, allowed))
        except (ValueError, OSError):
            if sys.platform == "linux":  # macOS refuses a limit on memory.
                raise
