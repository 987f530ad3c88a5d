"""The WebAssembly launcher, on the program's side.

This module is imported once, as the sandbox is built. The memory is saved after that, and each job
starts from there, in `WitWorld.run`.
"""

from __future__ import annotations

from grader.run.inside import descriptors

descriptors.take_over()

import _thread
import builtins
import gc
import io
import os
import pickle
import sys

import wit_world  # type: ignore[import-not-found]  # componentize-py writes it.

from grader.run.inside import trees  # noqa: F401  # A job is unpickled with its help.
from grader.run.inside.clock import replace
from grader.run.inside.guard import PREFIX, make_guard
from grader.run.inside.jobs import run_job
from grader.run.inside.limited import LimitedHost, do_without_timers
from grader.run.inside.prepare import prepare_interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

OURS, STANDARD = "/0", "/python"  # where componentize-py puts our files, and Python's own
LIBRARIES = f"{OURS}/libraries"
_USELESS = ("__pycache__", "config-3*", "ensurepip", "idlelib", "turtledemo", "venv")
_MOST_OPENED = 2000
_USUAL: set[str] = set()  # the modules that are there before any job, as most programs want them


class WasiHost(LimitedHost):
    files_opened = 0  # in this step

    def emit(self, line: str) -> None:
        self.files_opened = 0
        super().emit(line)

    def counting(self, real: Callable[..., Any]) -> Callable[..., Any]:
        """To open a file takes ten times as long here, which is more than the limits allow for."""

        def open(*args: Any, **options: Any) -> Any:
            self.files_opened += 1
            if self.files_opened > _MOST_OPENED:
                self.note_lack("files")
            return real(*args, **options)

        return open

    def ask_for_cpu_seconds(self) -> float:
        """Only the wall's clock is in here, so the launcher is asked."""
        seconds: float = wit_world.cpu_seconds()
        return seconds


_hosts: list[WasiHost] = []


def _start_a_thread(*args: Any, **options: Any) -> None:
    _hosts[0].note_lack("threads")
    raise RuntimeError("can't start new thread")


def _refusing(what: str) -> Callable[..., None]:
    def refuse(*args: Any, **options: Any) -> None:
        raise PermissionError(PREFIX + what)

    return refuse


def _allow_for_windows() -> None:
    """There, an open file cannot be removed or renamed. One of `tempfile` only seems to go."""
    unlink, listdir = os.unlink, os.listdir
    waiting: set[str] = set()

    def unless_open(real: Callable[..., None]) -> Callable[..., None]:
        def change(path: Any, *rest: Any, **options: Any) -> None:
            try:
                real(path, *rest, **options)
            except PermissionError as error:
                if error.errno and real is unlink and os.path.basename(path).startswith("tmp"):
                    waiting.add(os.path.abspath(path))
                    return
                if error.errno and os.path.isfile(path):  # The audit hook's refusal has no number.
                    _hosts[0].note_lack("system")
                raise

        return change

    def without_those_waiting(path: Any = ".") -> Any:
        names = listdir(path)
        return [n for n in names if not waiting or os.path.abspath(f"{path}/{n}") not in waiting]

    changes = {n: unless_open(getattr(os, n)) for n in ("remove", "unlink", "rename", "replace")}
    vars(os).update({n: staticmethod(f) for n, f in changes.items()}, listdir=without_those_waiting)


def _build() -> dict[str, Any]:
    """Copies Python's library out, compiled. Returns pytest's modules, which few jobs want."""
    vars(_thread).update(start_new_thread=_start_a_thread, start_joinable_thread=_start_a_thread)
    vars(os).update(
        system=_refusing("start another program"), kill=_refusing("signal another process")
    )
    do_without_timers()
    sys.path[:], sys.executable = [OURS, STANDARD, LIBRARIES], "python"
    with open(f"{OURS}/imports.txt") as listed:
        usual, for_pytest = (line.split() for line in listed)
    _USUAL.update(usual)
    list(map(__import__, usual))
    before = set(sys.modules)
    list(map(__import__, for_pytest))
    # This makes `inspect` list every module's file, which a failing test would do in each job.
    sys.modules["inspect"].getmodule(_build.__code__)
    shelved = {name: module for name, module in sys.modules.items() if name not in before}
    import compileall
    import py_compile
    import shutil

    for folder, inner, names in os.walk(STANDARD):
        inner[:] = set(inner) - shutil.ignore_patterns(*_USELESS)(folder, inner)
        os.mkdir(OURS + folder)
        for name in names:
            shutil.copyfile(f"{folder}/{name}", f"{OURS}{folder}/{name}")
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(OURS, force=True, quiet=2, invalidation_mode=unchecked)
    for name in sys.modules.keys() - before:
        del sys.modules[name]
    sys.path.pop()
    _allow_for_windows()
    # Each job empties these too. Were they full, that would take a third of its time.
    vars(sys)["_clear_internal_caches"]()
    gc.collect()
    gc.freeze()
    return shelved


_PYTEST = _build()


def _mend_libraries(is_before_3_12: bool) -> None:
    if subprocess := sys.modules.get("subprocess"):
        subprocess.Popen.__init__ = _refusing("start another program")
        subprocess.Popen._child_created = False
    if events := sys.modules.get("asyncio.selector_events"):  # Its sockets are for threads' sake.
        loop = events.BaseSelectorEventLoop
        loop._make_self_pipe = loop._close_self_pipe = loop._write_to_self = lambda _: None
    if is_before_3_12 and (random := sys.modules.get("random")):  # as in `randint(1, 10 / 2)`
        index = random._index
        vars(random)["_index"] = lambda n: index(int(n) if type(n) is float and n % 1 == 0 else n)


class WitWorld:
    def run(self, request: str) -> None:
        packed = request.encode("latin-1")
        gc.disable()
        # The launcher's log is the real standard error, where a warning must not land.
        log, sys.stderr = sys.stderr, open(os.devnull, "w")  # noqa: SIM115
        try:
            policy, job, output_bytes, version, _ = pickle.loads(packed)
        finally:
            sys.stderr = log
        gc.freeze()
        gc.enable()
        if "pytest" in policy["preload"]:
            sys.modules.update(_PYTEST)
        if _USUAL.issuperset(policy["preload"]):  # It cannot draw, and to seed each call is slow.
            sys.modules.pop("random", None)
        prepare_interpreter(policy)
        _mend_libraries(version < (3, 12))
        host = WasiHost(policy["scratch"], output_bytes, (f"{OURS}/", f"{STANDARD}/"))
        _hosts.append(host)
        for owner in (builtins, io):
            replace(owner, "open", host.counting)
        host.widen_maxsize(packed)
        descriptors.OUTPUT.most_bytes = output_bytes
        if policy["audit_hook"]:
            sys.addaudithook(make_guard(policy))
        run_job(job, host)
