"""A host for Python in WebAssembly, which is slower, has 32 bits, and lacks some things."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import sys

from grader.run.inside.host import ProcessHost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def do_without_timers() -> None:
    """As on Windows, a test is then timed when it ends, or by the launcher."""
    vars(_signal).update(ITIMER_VIRTUAL=1, setitimer=lambda *_: (0.0, 0.0))


class LimitedHost(ProcessHost):
    def __init__(self, folder: str, output_bytes: int, libraries: tuple[str, ...]) -> None:
        """`libraries` are the folders whose code may look for a module, and do without it."""
        super().__init__(folder)
        self.output_bytes = output_bytes
        self.lacking: set[str] = set()
        real_import = builtins.__import__

        def importing(*args: Any, **options: Any) -> Any:
            try:
                return real_import(*args, **options)
            except ModuleNotFoundError as error:
                if not sys._getframe(1).f_code.co_filename.startswith((*libraries, "<frozen")):
                    self.note_lack(f"module {error.name}")
                raise

        builtins.__import__ = importing

    def note_lack(self, what: str) -> None:
        """It is noted where it happens, because the program may catch the error."""
        if what not in self.lacking:
            self.lacking.add(what)
            self.emit(f"#lacks {what}")

    @staticmethod
    def widen_maxsize(job_and_files: bytes) -> None:
        if b"maxsize" in job_and_files:  # Beginners use it as "larger than any".
            vars(sys)["maxsize"] = 2**63 - 1
