"""The harness's host in a process of its own, where the three standard streams are files.

The job arrives on standard input, and standard error is the log back to the grader: every
platform can hand those to a new process.
"""

from __future__ import annotations

import marshal
import os
import sys
from os import _exit, ftruncate, lseek, read, write
from time import monotonic, process_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LENGTH_BYTES = 8
EXCERPT_BYTES = 1000
_ASKING_SECONDS = 0.005


def receive() -> Any:
    return marshal.loads(read(0, int.from_bytes(read(0, LENGTH_BYTES), "little")))


def _flush(stream: Any) -> None:
    try:  # noqa: SIM105
        stream.flush()
    except (OSError, ValueError, AttributeError):
        pass  # The program closed or replaced it; what reached the file still counts.


class ProcessHost:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        # Copies of our own, because a program that opens descriptor 0 or 1 also closes it.
        self.input, self.output, self.log = os.dup(0), os.dup(1), os.dup(2)
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 2)
        os.close(nowhere)
        self.output_bytes = self.taken_bytes = 0
        self.given: str | None = None
        self.asked_at, self.seconds = float("-inf"), 0.0
        self._open_streams()

    def _open_streams(self) -> None:
        self.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        self.stdout, stderr = (
            open(fd, "w", encoding="utf-8", errors="backslashreplace", newline="\n", closefd=False)  # noqa: SIM115
            for fd in (1, 2)
        )
        # With `__stdin__` left as it was, `getpass` on Windows does not wait for a keyboard.
        vars(sys).update(
            stdin=self.stdin, stdout=self.stdout, __stdout__=self.stdout, stderr=stderr
        )

    def emit(self, line: str) -> None:
        write(self.log, f"{line}\n".encode())

    def leave(self) -> None:
        _exit(0)

    def begin(self, stdin: str) -> None:
        if stdin == "" == self.given and not (self.stdin.closed or self.stdout.closed):
            return
        self.given = stdin
        os.dup2(self.input, 0)
        os.dup2(self.output, 1)
        ftruncate(0, 0)
        lseek(0, 0, os.SEEK_SET)
        write(0, stdin.encode("utf-8", "replace"))
        lseek(0, 0, os.SEEK_SET)
        self._open_streams()

    def _waiting_bytes(self) -> int:
        _flush(self.stdout)
        if sys.stdout is not self.stdout:
            _flush(sys.stdout)
        return lseek(self.output, 0, os.SEEK_CUR)

    def printed_bytes(self) -> int:
        return self.taken_bytes + self._waiting_bytes()

    def take_output(self) -> tuple[str, bool]:
        size = self._waiting_bytes()
        if not size:
            return "", False
        too_much = size > self.output_bytes
        lseek(self.output, 0, os.SEEK_SET)
        text = read(self.output, EXCERPT_BYTES if too_much else size).decode("utf-8", "replace")
        ftruncate(self.output, 0)
        lseek(self.output, 0, os.SEEK_SET)
        self.taken_bytes += size
        return text, too_much

    def finish_script(self) -> None:
        if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
            sys.modules["threading"]._shutdown()  # It waits for them, and ends idle pools.
        if "atexit" in sys.modules:
            sys.modules["atexit"]._run_exitfuncs()

    def cpu_seconds(self) -> float:
        """To ask takes longer than many a step does, so an answer is kept for a moment."""
        if (now := monotonic()) > self.asked_at + _ASKING_SECONDS:
            self.asked_at, self.seconds = now, self.ask_for_cpu_seconds()
        return self.seconds

    def ask_for_cpu_seconds(self) -> float:
        return process_time()
