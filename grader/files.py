"""Writing files so that a reader never sees half of one, and where to keep some."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from grader.errors import UnusableError


def cache_folder() -> Path:
    home = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME")
    return Path(home or os.path.expanduser("~/.cache"), "grader").absolute()


def remove_unused(pattern: str) -> None:
    """From the cache: what has not been touched for a month."""
    for path in cache_folder().glob(pattern):
        with suppress(OSError):  # Another run may be doing the same.
            if time.time() - path.stat().st_mtime > 30 * 86_400:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only once it is whole."""
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
            os.replace(partial, path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UnusableError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Close it if another program has it open, or choose another place."
        ) from error


def write_atomically(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8; a lone surrogate, which a student can print, is spelt out."""
    if isinstance(content, str):
        content = content.encode("utf-8", "backslashreplace")
    with replacing(path) as file:
        file.write(content)
