"""Tries each layer of containment for real, on files and limits that it sets up itself."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.cases import Limits, call_case
from grader.results import Containment
from grader.run.policy import Sandbox
from grader.run.program import plain_program
from grader.run.runner import Runner
from grader.run.session import Session
from grader.values import pack

_LIMITS = Limits(cpu_seconds=0.3, memory_mb=128, output_kb=64)
# Each is bounded, and does no harm if it gets through.
_READ = "return open(path).read()"
_WRITE = "open(path, 'a').close()"
_SOCKET = "import socket; socket.socket().close()"
_LISTEN = "import socket; socket.socket().bind(('127.0.0.1', 0))"
_SPIN = "import time\n    while time.process_time() < 300: pass"


class Tried(NamedTuple):
    layer: str
    attempt: str
    stopped: bool


def _stop(runner: Runner, body: str, path: Path) -> str | None:
    session = Session(runner, plain_program(f"def attempt(path):\n    {body}\n"), _LIMITS)
    return session.run([call_case("attempt", pack([str(path)]), "", "clean")])[0][0].stop


def containment(sandbox: Sandbox) -> Containment:
    with Runner(sandbox) as runner:
        return runner.containment(_LIMITS)


def try_layers(chosen: Sandbox) -> Iterator[Tried]:
    """Each layer is tried with the others off, so that none can cover for it."""
    bare = Sandbox(chosen.portable, (), False, False, False, chosen.wasm)
    landlock, seccomp = bare._replace(landlock=True), bare._replace(seccomp=True)
    hook = bare._replace(audit_hook=True)
    walls = [
        ("Landlock", "reading a file outside", landlock, _READ, "forbidden"),
        ("Landlock", "writing a file outside", landlock, _WRITE, "forbidden"),
        ("seccomp", "opening a socket", seccomp, _SOCKET, "forbidden"),
    ]
    if chosen.wasm:  # There, a file outside simply does not exist.
        walls = [
            ("WebAssembly", "reading a file outside", bare, _READ, "exception"),
            ("WebAssembly", "writing a file outside", bare, _WRITE, "exception"),
            ("WebAssembly", "listening on a socket", bare, _LISTEN, "forbidden"),
        ]
    trials = [
        *walls,
        ("audit hook", "reading a file outside", hook, _READ, "forbidden"),
        ("audit hook", "opening a socket", hook, _SOCKET, "forbidden"),
        ("time limit", "computing past the limit", bare, _SPIN, "timeout"),
        ("memory limit", "taking 600 MB", bare, "bytes(600 << 20)", "memory"),
        ("output limit", "printing 1 MB", bare, "print('x' * (1 << 20))", "output_limit"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        outside = Path(folder, "outside.txt")
        outside.write_text("outside")
        for layer, attempt, sandbox, body, stop in trials:
            with Runner(sandbox) as runner:
                yield Tried(layer, attempt, _stop(runner, body, outside) == stop)
