"""Results kept by the content of the submission, the compiled problem and the grader."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from grader.errors import UnusableError
from grader.files import write_atomically
from grader.store import paths

FORMAT = 1
KEY_LENGTH = 40
_PACKAGE = Path(__file__).resolve().parent.parent


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


@cache
def grader_digest() -> str:
    """Changes with any file of the engine, so no version number has to be remembered."""
    summary = hashlib.sha256()
    for folder, inner, names in os.walk(_PACKAGE):
        left_out = {"__pycache__", *("testcases", "reference") * (folder == str(_PACKAGE))}
        inner[:] = sorted(set(inner) - left_out)
        for name in sorted(names):
            if name.endswith((".py", ".html", ".css", ".js")):
                summary.update(Path(folder, name).read_bytes().replace(b"\r\n", b"\n"))
    return summary.hexdigest()


class Cache:
    """Each entry has a checksum. One that is damaged, or of another format, counts as absent."""

    def __init__(self, results_folder: Path) -> None:
        self.folder = results_folder / paths.CACHE

    def key(self, *parts: object) -> str:
        return digest(grader_digest(), sys.version_info[:2], *parts)[:KEY_LENGTH]

    def get(self, key: str) -> Any:
        try:
            stamp, _, body = (self.folder / key).read_bytes().partition(b"\n")
            return json.loads(body) if stamp == _stamp(key, body) else None
        except (OSError, ValueError):
            return None

    def put(self, key: str, value: Any) -> None:
        body = json.dumps(value).encode()
        write_atomically(self.folder / key, _stamp(key, body) + b"\n" + body)

    def forget_results(self) -> None:
        for path in self.folder.glob("?" * KEY_LENGTH):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                message = f"Cannot remove {path}: {error.strerror}. Delete {self.folder} yourself."
                raise UnusableError(message) from error


def _stamp(key: str, body: bytes) -> bytes:
    return f"format {FORMAT} {hashlib.sha256(key.encode() + body).hexdigest()}".encode()


def stamp_of_files(*tops: Path) -> str:
    """Changes when any file at or under these does. It reads none, as downloads are large."""

    def files(top: Path) -> Iterator[str]:
        yield str(top.resolve())
        for folder, inner, names in os.walk(top.resolve()):
            inner[:] = sorted(set(inner) - {".git", "__pycache__"})
            yield from (os.path.join(folder, name) for name in (*inner, *sorted(names)))

    def facts(path: str) -> tuple[object, ...]:
        if not os.path.isfile(path):
            return (path,)
        status = os.stat(path)
        return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    return digest([facts(path) for top in tops for path in files(top)])
