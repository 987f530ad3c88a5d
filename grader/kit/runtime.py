"""Finds Pyodide, the build of Python that check.html carries. Only the pinned bytes are used."""

import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

from grader import files
from grader.errors import UnusableError

# The page's scripts start this build by hand, so a new version has to pass tests/browser.
VERSION = "314.0.8"
SHA256 = {
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
RELEASE = (
    f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"
)
PATIENCE_SECONDS = 120
Runtime = dict[str, bytes]


class _NotThereError(Exception):
    """Says why one place did not give the runtime."""


def cache_folder() -> Path:
    return files.cache_folder() / f"pyodide-{VERSION}"


def find_runtime(given: Path | None, say: Callable[[str], object] = str) -> Runtime:
    """From the given tarball or folder; or else from the cache, through npm, or from its makers."""
    if given is not None:
        try:
            return _cached(_from_path(given))
        except _NotThereError as error:
            raise UnusableError(
                f"--pyodide {given} cannot be used: {error}. Give the tarball that "
                f"`npm pack pyodide@{VERSION}` writes, or its unpacked folder."
            ) from error
    with suppress(_NotThereError):
        return _from_path(cache_folder())
    failures = []
    for way, download in (("through npm", _from_npm), (f"from {RELEASE}", _from_release)):
        say(f"Downloading Pyodide {VERSION} {way}")
        try:
            return _cached(download())
        except _NotThereError as error:
            failures.append(f"Downloading it {way} failed: {error}.")
    raise UnusableError(
        f"The page needs Pyodide {VERSION}. {' '.join(failures)} "
        "Download it on another machine, and give it with --pyodide PATH."
    )


def _cached(runtime: Runtime) -> Runtime:
    with suppress(OSError, UnusableError):  # With nowhere to keep it, the page is still built.
        for name, content in runtime.items():
            files.write_atomically(cache_folder() / name, content)
    return runtime


def _verified(runtime: Runtime) -> Runtime:
    for name, wanted in SHA256.items():
        if name not in runtime:
            raise _NotThereError(f"it has no {name}")
        if hashlib.sha256(runtime[name]).hexdigest() != wanted:
            raise _NotThereError(f"its {name} has been altered, or is not that of {VERSION}")
    return runtime


def _from_path(path: Path) -> Runtime:
    try:
        if not path.is_dir():
            return _from_tarball(path.read_bytes())
        places = (folder / name for folder in (path / "package", path) for name in SHA256)
        return _verified({place.name: place.read_bytes() for place in places if place.is_file()})
    except OSError as error:
        raise _NotThereError(f"it cannot be read ({error.strerror})") from error


def _from_tarball(content: bytes) -> Runtime:
    runtime = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                if name in SHA256 and member.isfile() and (file := archive.extractfile(member)):
                    runtime[name] = file.read()
    except (tarfile.TarError, OSError, EOFError, zlib.error) as error:
        raise _NotThereError("it is not a whole tarball") from error
    return _verified(runtime)


def _from_npm() -> Runtime:
    if not (npm := shutil.which("npm")):
        raise _NotThereError("npm is not installed")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--ignore-scripts", "--loglevel=error", f"pyodide@{VERSION}"]
        try:
            done = subprocess.run(
                command, cwd=folder, capture_output=True, timeout=PATIENCE_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _NotThereError(f"npm did not finish ({error})") from error
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise _NotThereError(f"npm said {said!r}")
        return _from_path(Path(folder, f"pyodide-{VERSION}.tgz"))


def _from_release() -> Runtime:
    try:
        with urlopen(RELEASE, timeout=PATIENCE_SECONDS) as response:
            return _from_tarball(response.read())
    except (OSError, HTTPException) as error:
        raise _NotThereError(str(error)) from error
