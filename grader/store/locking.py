"""Keeps two commands from rewriting a results folder's files at the same moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from grader.errors import UnusableError
from grader.store import paths

_SECONDS = 120


@contextmanager
def locked(folder: Path, what: Literal["results", "decisions"]) -> Iterator[None]:
    """The system lets go of the lock when its process ends, however that happens."""
    path = folder / paths.CACHE / f"{what}.lock"
    lock = FileLock(path)
    try:
        path.parent.mkdir(exist_ok=True)
        lock.acquire(timeout=_SECONDS)
    except Timeout as error:
        raise UnusableError(f"Another command is writing to {folder}. Try again.") from error
    except OSError as error:
        raise UnusableError(f"Cannot write in {folder}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
