"""The browser's launcher, on the program's side. Its streams are files, as in a real process."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import gc
import marshal
import os
import sys

from grader.run.inside import bytecode
from grader.run.inside.guard import make_guard
from grader.run.inside.host import ProcessHost, receive
from grader.run.inside.jobs import run_job
from grader.run.inside.prepare import prepare_interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.run.inside.messages import Policy

LIBRARIES = "/lib/"
_THREADS = ("_thread.start_new_thread", "_thread.start_joinable_thread")


class BrowserHost(ProcessHost):
    def __init__(self, folder: str, output_bytes: int, slowness: int) -> None:
        super().__init__(folder)
        self.output_bytes, self.slowness = output_bytes, slowness
        self.lacking: set[str] = set()

    def cpu_seconds(self) -> float:
        return (super().cpu_seconds() - bytecode.compiling_seconds) / self.slowness

    def note_lack(self, what: str) -> None:
        """It is noted where it happens, because the program may catch the error."""
        if what not in self.lacking:
            self.lacking.add(what)
            self.emit(f"#lacks {what}")


def prepare(policy: Policy) -> Callable[[], None]:
    """The memory is saved after this. Each job starts from there, by calling the result."""
    real_utime = os.utime
    # There are no timers. As on Windows, a test is timed when it ends, or by the launcher.
    vars(_signal).update(ITIMER_VIRTUAL=1, setitimer=lambda *_: (0.0, 0.0))
    prepare_interpreter(policy)
    if "pytest" in sys.modules:
        # This makes `inspect` list every module's file. A failing test would otherwise do that
        # in each job, and the second that it takes would be counted as the student's.
        sys.modules["inspect"].getmodule(prepare.__code__)
    guard, real_import = make_guard(policy), builtins.__import__

    def run() -> None:
        files, output_bytes, slowness = receive()
        job = receive()
        for name, content, date in files:
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with open(name, "wb") as file:
                file.write(content)
            real_utime(name, (date, date))
        if b"maxsize" in marshal.dumps((job, files)):  # Beginners use it as "larger than any".
            vars(sys)["maxsize"] = 2**63 - 1
        host = BrowserHost(policy["scratch"], output_bytes, slowness)

        def importing(*args: Any, **options: Any) -> Any:
            try:
                return real_import(*args, **options)
            except ModuleNotFoundError as error:
                if not sys._getframe(1).f_code.co_filename.startswith((LIBRARIES, "<frozen")):
                    host.note_lack(f"module {error.name}")
                raise

        def audit(event: str, args: tuple[Any, ...]) -> None:
            if event in _THREADS:
                host.note_lack("threads")
            elif event == "socket.__new__" and "socketpair" in sys._getframe(2).f_code.co_name:
                host.note_lack("system")  # asyncio needs one.
                raise OSError("A browser has no sockets.")
            elif event != "open" or sys._getframe(1).f_globals is not vars(bytecode):
                guard(event, args)

        builtins.__import__ = importing
        sys.addaudithook(audit)
        run_job(job, host)

    gc.freeze()  # pytest collects garbage several times in each run.
    return run
