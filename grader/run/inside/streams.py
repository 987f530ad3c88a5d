"""The student's standard streams. Output goes to a file, which is emptied after every call."""

from __future__ import annotations

import os
import sys


def open_standard_streams() -> None:
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout, sys.stderr = (
        open(fd, "w", encoding="utf-8", errors="backslashreplace", newline="\n", closefd=False)  # noqa: SIM115
        for fd in (1, 2)
    )


class Streams:
    def __init__(self, limit_bytes: int) -> None:
        self.limit_bytes = limit_bytes
        self.stdout = sys.stdout

    def written(self) -> int:
        try:
            self.stdout.flush()
            if sys.stdout is not self.stdout:
                sys.stdout.flush()
        except (OSError, ValueError, AttributeError):
            pass  # The program closed or replaced its output; what reached the file still counts.
        return os.lseek(1, 0, os.SEEK_CUR)

    def drain(self) -> str | None:
        """What was printed since the last time, or None if that is over the limit."""
        size = self.written()
        if not size:
            return ""
        if size > self.limit_bytes:
            return None
        text = self.excerpt(size)
        os.ftruncate(1, 0)
        os.lseek(1, 0, os.SEEK_SET)
        return text

    def excerpt(self, size: int) -> str:
        os.lseek(1, 0, os.SEEK_SET)
        return os.read(1, size).decode("utf-8", "replace")
