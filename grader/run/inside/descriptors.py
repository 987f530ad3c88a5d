"""WebAssembly cannot copy or rewind a standard stream, and has no /dev/null. These stand in.

They live in memory, under the usual numbers. So the harness, pytest and a program that calls
`open(0)` all work as they do in a real process.
"""

from __future__ import annotations

import builtins
import io
import os
import posix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FIRST_COPY = 1000  # above the number of any real file
_real_open = io.open


class _Output(io.BytesIO):
    most_bytes = 0

    def write(self, content: Any) -> int:
        written = super().write(content)
        if self.tell() > self.most_bytes:
            leave(0)  # The launcher sees from the length that this was the limit.
        return written


class _Nowhere(io.BytesIO):
    def write(self, content: Any) -> int:
        return len(content)


class _Real(io.FileIO):
    def write(self, content: Any) -> int:
        """WebAssembly writes only so much at a time, and a process would write it all."""
        rest = memoryview(content)
        while rest:
            rest = rest[super().write(rest) :]
        return len(content)


OUTPUT = _Output()
_FILES: dict[int, Any] = {0: io.BytesIO(), 1: OUTPUT}


def leave(status: int) -> None:
    """The launcher gets what was printed and never reported."""
    _Real(1, "w", closefd=False).write(OUTPUT.getvalue()[: OUTPUT.most_bytes + 1])
    posix._exit(status)


def _file(number: int) -> Any:
    return _FILES[number] if number in _FILES else _Real(number, "r+", closefd=False)


def _add(file: Any) -> int:
    number = max(_FIRST_COPY - 1, *_FILES) + 1
    _FILES[number] = file
    return number


def _dup2(number: int, target: int, inheritable: bool = True) -> int:
    is_real_input = (
        target == 0 and number not in _FILES
    )  # That file may be closed before it is read.
    _FILES[target] = io.BytesIO(_file(number).read()) if is_real_input else _file(number)
    return target


class _Stream(io.RawIOBase):
    """What `io.FileIO` is for a real descriptor."""

    def __init__(self, number: int, mode: str) -> None:
        self.name, self.mode = number, mode

    def fileno(self) -> int:
        return self.name

    def readable(self) -> bool:
        return "r" in self.mode

    def writable(self) -> bool:
        return "r" not in self.mode

    def seekable(self) -> bool:
        return self.readable()

    def readinto(self, buffer: Any) -> Any:
        return _file(self.name).readinto(buffer)

    def write(self, content: Any) -> Any:
        return _file(self.name).write(content)

    def seek(self, offset: int, whence: int = 0) -> Any:
        return _file(self.name).seek(offset, whence)


def _open(file: Any, mode: str = "r", buffering: int = -1, *rest: Any, **options: Any) -> Any:
    if str(file) == os.devnull:
        file = _add(_Nowhere())
    if type(file) is not int or file not in _FILES:
        return _real_open(file, mode, buffering, *rest, **options)
    raw = _Stream(file, mode)
    stream: Any = io.BufferedReader(raw) if "r" in mode else io.BufferedWriter(raw)
    options.pop("closefd", None)
    return stream if "b" in mode else io.TextIOWrapper(stream, *rest[:3], **options)


def _either(real: Callable[..., Any], method: str) -> Callable[..., Any]:
    return lambda number, *args: (
        getattr(_FILES[number], method)(*args) if number in _FILES else real(number, *args)
    )


def take_over() -> None:
    """Call this before any import, since a module may keep these functions for itself."""
    methods = {"read": "read", "lseek": "seek", "ftruncate": "truncate"}
    vars(os).update(
        {name: _either(getattr(os, name), method) for name, method in methods.items()},
        write=lambda number, content: _file(number).write(content),
        dup=lambda number: _add(_file(number)),
        dup2=_dup2,
        close=lambda number: None if _FILES.pop(number, None) else posix.close(number),
        open=lambda path, *args, **options: (
            _add(_Nowhere()) if path == os.devnull else posix.open(path, *args, **options)
        ),
        _exit=leave,
    )
    vars(builtins)["open"] = vars(io)["open"] = staticmethod(_open)
