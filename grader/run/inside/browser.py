"""The browser's launcher, on the program's side. Its streams are files, as in a real process."""

from __future__ import annotations

import gc
import marshal
import os
import sys

from grader.run.inside import bytecode
from grader.run.inside.guard import make_guard
from grader.run.inside.host import receive
from grader.run.inside.jobs import run_job
from grader.run.inside.limited import LimitedHost, do_without_timers
from grader.run.inside.prepare import prepare_interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.run.inside.messages import Policy

LIBRARIES = "/lib/"
_THREADS = ("_thread.start_new_thread", "_thread.start_joinable_thread")


class BrowserHost(LimitedHost):
    slowness = 1

    def ask_for_cpu_seconds(self) -> float:
        return (super().ask_for_cpu_seconds() - bytecode.compiling_seconds) / self.slowness


def prepare(policy: Policy) -> Callable[[], None]:
    """The memory is saved after this. Each job starts from there, by calling the result."""
    real_utime = os.utime
    do_without_timers()
    prepare_interpreter(policy)
    if "pytest" in sys.modules:
        # This makes `inspect` list every module's file. A failing test would otherwise do that
        # in each job, and the second that it takes would be counted as the student's.
        sys.modules["inspect"].getmodule(prepare.__code__)
    guard = make_guard(policy)

    def run() -> None:
        files, output_bytes, slowness = receive()
        job = receive()
        for name, content, date in files:
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with open(name, "wb") as file:
                file.write(content)
            real_utime(name, (date, date))
        host = BrowserHost(policy["scratch"], output_bytes, (LIBRARIES,))
        host.slowness = slowness
        host.widen_maxsize(marshal.dumps((job, files)))

        def audit(event: str, args: tuple[Any, ...]) -> None:
            if event in _THREADS:
                host.note_lack("threads")
            elif event == "socket.__new__" and "socketpair" in sys._getframe(2).f_code.co_name:
                host.note_lack("system")  # asyncio needs one.
                raise OSError("A browser has no sockets.")
            elif event != "open" or sys._getframe(1).f_globals is not vars(bytecode):
                guard(event, args)

        sys.addaudithook(audit)
        run_job(job, host)

    gc.freeze()  # pytest collects garbage several times in each run.
    return run
