"""A launcher takes a job to the harness and brings back what it reported."""

import marshal
import os
import shutil
import stat
import sys
import tempfile
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, Protocol

from grader.cases import Files, Limits
from grader.files import cache_folder
from grader.run.inside.host import LENGTH_BYTES
from grader.run.inside.messages import Job
from grader.run.policy import Sandbox, Trust, environment, make_policy

_LONG_AGO = 10**9  # as the date of a file, so that the harness sees any write to it


class Allowance(NamedTuple):
    call_seconds: float
    total_seconds: float
    output_bytes: int


class Ending(NamedTuple):
    limit: str  # "timeout", "output_limit", or "" if the process ended by itself
    exit_code: int
    seconds: float


class Launched(NamedTuple):
    ending: Ending
    log: bytes
    output: str  # what was printed and never reported, up to the limit
    lacks: frozenset[str] = frozenset()  # what the program needed, and the launcher does not have


class Launcher(Protocol):
    """It owns the descriptors, processes, threads and clocks, and gives the harness its host."""

    layers: tuple[str, ...]  # of the sandbox
    scratch: str  # the program's folder, by the name that it has for the program

    def launch(self, job: Job, files: Files, allowance: Allowance) -> Launched: ...

    def close(self) -> None: ...


def framed(message: Any) -> bytes:
    packed = marshal.dumps(message)
    return len(packed).to_bytes(LENGTH_BYTES, "little") + packed


class ProcessLauncher(ABC):
    """Starts one process for each job. Files stand in for pipes, so nothing can ever block."""

    layers: tuple[str, ...] = ()

    def __init__(self, standing: Sandbox | Trust, limits: Limits, preload: tuple[str, ...]) -> None:
        self.folder = self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        self.policy = make_policy(standing, limits, self.scratch, preload)
        self.environment = environment(standing, self.scratch)
        if "matplotlib.pyplot" in preload and isinstance(standing, Sandbox):
            # It lists the fonts as it is preloaded. In the scratch folder, the list would not last.
            self.environment["MPLCONFIGDIR"] = str(cache_folder() / "matplotlib")
        self.input, self.output, self.log = map(self.new_file, ("input", "output", "log"))
        self.log_bytes = limits.file_mb << 20

    def launch(self, job: Job, files: Files, allowance: Allowance) -> Launched:
        self.input.write(self.request(job, allowance))
        self.input.seek(0)
        try:
            for name, content in files:
                path = Path(self.folder, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                os.utime(path, (_LONG_AGO, _LONG_AGO))
            ending = self.run_process(allowance)
            output = self.start_of(self.output, allowance.output_bytes + 1)
            log = self.start_of(self.log, self.log_bytes)
        finally:
            self.empty_scratch()
            for file in (self.input, self.output, self.log):
                file.seek(0)
                file.truncate()
        if len(output) > allowance.output_bytes or len(log) == self.log_bytes:
            ending = ending._replace(limit="output_limit")
        return Launched(ending, log, output.decode("utf-8", "replace"))

    @staticmethod
    def start_of(file: IO[bytes], most_bytes: int) -> bytes:
        file.seek(0)
        return file.read(min(most_bytes, os.fstat(file.fileno()).st_size))

    def new_file(self, name: str) -> IO[bytes]:
        if sys.platform == "linux":
            with suppress(OSError, AttributeError):
                return open(os.memfd_create(name), "r+b", buffering=0)
        return tempfile.TemporaryFile(buffering=0)

    def request(self, job: Job, allowance: Allowance) -> bytes:
        return framed(job)

    @abstractmethod
    def run_process(self, allowance: Allowance) -> Ending: ...

    def empty_scratch(self) -> None:
        """Folders are hoisted to the top and then removed, so no depth or mode can resist."""
        while names := os.listdir(self.folder):
            for name in names:
                path = os.path.join(self.folder, name)
                if not stat.S_ISDIR(os.lstat(path).st_mode):
                    _remove_file(path)
                    continue
                os.chmod(path, stat.S_IRWXU)
                for child in [os.path.join(path, entry) for entry in os.listdir(path)]:
                    if stat.S_ISDIR(os.lstat(child).st_mode):
                        os.chmod(child, stat.S_IRWXU)
                    os.rename(child, os.path.join(self.folder, os.urandom(8).hex()))
                os.rmdir(path)

    def close(self) -> None:
        for file in (self.input, self.output, self.log):
            file.close()
        shutil.rmtree(self.folder, ignore_errors=True)


def _remove_file(path: str) -> None:
    try:
        os.unlink(path)
    except PermissionError:  # Windows keeps a read-only file.
        os.chmod(path, stat.S_IWRITE)
        os.unlink(path)
