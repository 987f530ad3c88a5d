"""Setting up the interpreter that student code will get, the same for both runners."""

from __future__ import annotations

import builtins
import os
import site
import sys

from grader.run.inside.streams import open_standard_streams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MEGABYTE = 1 << 20


def prepare_interpreter(policy: dict[str, Any]) -> None:
    sys.path[:] = [*sys.path[1:], *policy["packages"]]
    sys.argv[:] = ["program.py"]
    site.setquit()
    read_line = input
    builtins.input = lambda prompt="": read_line()  # A prompt is not part of the answer.
    for name in policy["preload"]:
        try:  # noqa: SIM105
            __import__(name)
        except Exception:
            pass  # The student's own import will fail in the same way, and be reported.
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    os.chdir(policy["scratch"])


def take_channel() -> int:
    """The channel arrives as standard error, which every platform can hand to a new process."""
    channel = os.dup(2)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    os.close(nowhere)
    open_standard_streams()
    return channel


def limit_resources(policy: dict[str, Any], cpu_seconds: int = 0) -> None:
    if sys.platform == "win32":
        return
    import resource

    try:
        with open("/proc/self/statm", "rb") as statm:
            in_use = int(statm.read().split()[0]) * resource.getpagesize()
    except OSError:
        in_use = 0
    wanted = {
        resource.RLIMIT_AS: in_use + policy["memory_mb"] * MEGABYTE,
        resource.RLIMIT_FSIZE: policy["file_mb"] * MEGABYTE,
        resource.RLIMIT_CORE: 0,
    }
    if cpu_seconds:
        wanted[resource.RLIMIT_CPU] = cpu_seconds
    for kind, amount in wanted.items():
        hard = resource.getrlimit(kind)[1]
        allowed = amount if hard == resource.RLIM_INFINITY else min(amount, hard)
        try:
            resource.setrlimit(kind, (allowed, allowed))
        except (ValueError, OSError):
            if sys.platform == "linux":  # macOS refuses a limit on memory.
                raise
