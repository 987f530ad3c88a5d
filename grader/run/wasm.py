"""The launcher for any system that has no sandbox in its kernel: CPython in WebAssembly."""

import io
import marshal
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import zoneinfo
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import IO, Any

from grader.cases import Files, Limits
from grader.errors import GraderError
from grader.run.inside.messages import Job
from grader.run.inside.trees import compiled_again, flattened
from grader.run.lacks import lacks_in
from grader.run.launcher import Allowance, Ending, Launched, ProcessLauncher
from grader.run.policy import Sandbox, Trust, command, environment
from grader.run.wasm_build import COMPILED, FILES, built
from grader.source.parsing import recipe_of

SCRATCH, ZONES = "/grader-scratch", "/usr/share/zoneinfo"  # as a program sees them
_MOST_MEMORY_MB = 3000  # of the 4 GB that 32 bits can reach
_SETTINGS = ("HOME", "TMPDIR", "TZ")


class WasmServer:
    """One process, started when it is first needed, serves all of a runner's launchers."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def launcher(
        self, standing: Sandbox | Trust, limits: Limits, preload: tuple[str, ...]
    ) -> "WasmLauncher":
        return WasmLauncher(self, standing, limits, preload)

    def ask(self, order: dict[str, Any]) -> Ending:
        if not self.process:
            self.process = subprocess.Popen(
                command("grader.run.wasm_server", str(built() / COMPILED)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment(Trust(), tempfile.gettempdir())
                | {"PYTHONPATH": str(_folder_of("wasmtime").parent)},
                start_new_session=True,  # Ctrl-C must not look like a fault in a student's program.
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        assert self.process.stdin and self.process.stdout
        try:
            self.process.stdin.write(marshal.dumps(order))
            self.process.stdin.flush()
            ending = Ending(*marshal.load(self.process.stdout))
        except (OSError, EOFError) as error:
            raise GraderError(
                f"The WebAssembly sandbox stopped. If it does so again, delete {built()}. "
                + self.close()[-2000:].decode(errors="replace")
            ) from error
        if ending.limit:
            self.close()
        return ending

    def close(self) -> bytes:
        """Returns what it had to say."""
        process, self.process = self.process, None
        if not process:
            return b""
        process.kill()
        return process.communicate()[1]


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a dependency of grader"
    return Path(spec.origin).parent


def _time_zones() -> list[str]:
    folders = [*zoneinfo.TZPATH] or [str(_folder_of("tzdata") / "zoneinfo")]
    return [*filter(os.path.isdir, folders)][:1]


def _to_compile_there(code: CodeType) -> tuple[Any, ...]:
    source, mode, flags = recipe_of(code)
    sent = source if isinstance(source, str) else flattened(source)
    return compiled_again, (sent, code.co_filename, mode, flags)


class WasmLauncher(ProcessLauncher):
    layers: tuple[str, ...] = ("wasm",)

    def __init__(
        self,
        server: WasmServer,
        standing: Sandbox | Trust,
        limits: Limits,
        preload: tuple[str, ...],
    ) -> None:
        files = built() / FILES
        self.exchange = tempfile.mkdtemp(prefix="grader-")
        super().__init__(standing, limits, preload)
        self.server, self.scratch = server, SCRATCH
        self.policy |= {
            "scratch": SCRATCH,
            "readable": ("/python", "/0/libraries", ZONES),
            "private": (),
            "packages": ("/0/libraries",),
        }
        memory_mb = limits.memory_mb if isinstance(standing, Sandbox) else _MOST_MEMORY_MB
        self.order = {
            **{name: getattr(self, name).name for name in ("input", "output", "log")},
            "scratch": self.folder,
            "folders": [
                (self.folder, SCRATCH, True),
                (str(files), "/0", False),
                (str(files / "python"), "/python", False),
                *((folder, ZONES, False) for folder in _time_zones()),
            ],
            "env": [(name, environment(Sandbox(), SCRATCH)[name]) for name in _SETTINGS],
            "memory_bytes": min(memory_mb, _MOST_MEMORY_MB) << 20,
            "file_bytes": self.log_bytes,
        }

    def new_file(self, name: str) -> IO[bytes]:
        """The runtime opens these by name. They lie outside the program's folder."""
        return open(os.path.join(self.exchange, name), "w+b", buffering=0)

    def request(self, job: Job, allowance: Allowance) -> bytes:
        pickler = pickle.Pickler(packed := io.BytesIO(), 5)
        pickler.dispatch_table = {CodeType: _to_compile_there}
        pickler.dump((self.policy, job, allowance.output_bytes, sys.version_info[:2], self.laid))
        return packed.getvalue()

    def run_process(self, allowance: Allowance) -> Ending:
        return self.server.ask(self.order | {"allowance": tuple(allowance)})

    def launch(self, job: Job, files: Files, allowance: Allowance) -> Launched:
        self.laid = [content for name, content in files if name.endswith(".py")]
        launched = super().launch(job, files, allowance)
        return launched._replace(lacks=lacks_in(launched.log))

    def close(self) -> None:
        super().close()
        shutil.rmtree(self.exchange, ignore_errors=True)
