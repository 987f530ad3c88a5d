"""The process that runs WebAssembly. Each job gets a new instance, which sees one folder of ours.

It times the instance from another thread. To stop one, it ends, and the launcher starts another.
"""

import marshal
import os
import sys
import threading
import time
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from wasmtime import Config, Engine, Store, WasiConfig, WasmtimeError, _ffi
from wasmtime.component import Component, Linker

from grader.run.inside.meter import Meter
from grader.run.inside.timing import charges

# Python computes up to three and a half times as slowly here, so this many seconds count as one.
SLOWNESS = 4
INTERPRETER_BYTES = 64 << 20
MOST_OPEN_FILES = 256
_MOST_ENTRIES, _LONGEST_PATH = 5000, 150  # in the program's folder
_STACK_BYTES = 32 << 20  # so that Python's own guard against deep recursion comes first
_CRASHED = -6  # as a process that aborts


def _engine() -> Engine:
    config = Config()
    config.max_wasm_stack = _STACK_BYTES
    # This has no public setter, and the engine does not start unless it is the larger.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), 2 * _STACK_BYTES)
    return Engine(config)


def compile_ahead(source: str, target: str) -> None:
    with open(target, "wb") as file:
        file.write(Component.from_file(_engine(), source).serialize())


def _bytes_in(top: str) -> float:
    """Endless if the folder has more in it than can be measured at each tick."""
    folders, entries, total = [top], 0, 0
    for folder in folders:  # It grows as it goes.
        with suppress(OSError), os.scandir(folder) as listed:  # The program may be removing it.
            for entry in listed:
                entries += 1
                if entries > _MOST_ENTRIES or len(folder) > len(top) + _LONGEST_PATH:
                    return float("inf")
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                else:
                    total += entry.stat(follow_symlinks=False).st_size
    return total


class Server:
    def __init__(self, compiled: str) -> None:
        self.engine = _engine()
        try:
            self.component = Component.deserialize_file(self.engine, compiled)
        except WasmtimeError:  # Not every system lets a file be mapped as code.
            with open(compiled, "rb") as file:
                self.component = Component.deserialize(self.engine, file.read())
        self.linker = Linker(self.engine)
        self.linker.add_wasip2()  # Its network reaches no address, since none is allowed.
        with self.linker.root() as root:
            root.add_func("cpu-seconds", lambda _: time.thread_time() / SLOWNESS)

    def run_instance(self, order: dict[str, Any], exit_codes: list[int]) -> None:
        wasi = WasiConfig()
        wasi.env, wasi.stdout_file, wasi.stderr_file = order["env"], order["output"], order["log"]
        for folder, seen_as, is_writable in order["folders"]:
            wasi.preopen_dir(folder, seen_as, is_writable)
        with open(order["input"], encoding="latin-1", newline="") as file:
            request = file.read()
        with Store(self.engine) as store:
            store.set_wasi(wasi)
            store.set_limits(memory_size=order["memory_bytes"] + INTERPRETER_BYTES)
            run = self.linker.instantiate(store, self.component).get_func(store, "run")
            assert run
            try:
                run(store, request)
            except WasmtimeError as error:  # It always ends by exiting, or in a trap.
                status = str(error).rpartition("exit status ")[2].strip()
                exit_codes.append(int(status) if status.isdigit() else _CRASHED)
                if "call stack exhausted" in str(error):
                    with open(order["log"], "ab") as log:
                        log.write(b"#lacks stack\n")

    def supervise(self, order: dict[str, Any]) -> tuple[str, int, float]:
        file_bytes, limit = order["file_bytes"], ""
        exit_codes: list[int] = []
        if sys.platform != "win32":
            import resource

            wanted = {resource.RLIMIT_FSIZE: file_bytes, resource.RLIMIT_NOFILE: MOST_OPEN_FILES}
            for kind, amount in wanted.items():
                with suppress(ValueError):  # A lower limit is in force already.
                    resource.setrlimit(kind, (amount, resource.getrlimit(kind)[1]))
        most_bytes = _bytes_in(order["scratch"]) + 8 * file_bytes
        instance = threading.Thread(target=self.run_instance, args=(order, exit_codes))
        with open(order["log"], "rb") as log, open(order["output"], "rb") as output:
            files: Any = SimpleNamespace(log=log.fileno(), output=output.fileno())
            meter = Meter(files, *order["allowance"])
            instance.start()
            for seconds in charges(instance.join, instance.is_alive):
                taken = _bytes_in(order["scratch"]) + os.fstat(files.log).st_size
                if (
                    limit := "output_limit"
                    if taken > most_bytes
                    else meter.charge(seconds / SLOWNESS)
                ):
                    return limit, 0, meter.total
        return "", exit_codes[0], meter.total

    def answer(self, order: dict[str, Any]) -> None:
        limit = "broken"
        try:
            limit, *_ = ending = self.supervise(order)
            os.write(1, marshal.dumps(ending))
        finally:
            if limit:
                os._exit(0)


def main() -> None:
    threading.stack_size(_STACK_BYTES + (4 << 20))
    server = Server(sys.argv[1])
    with suppress(EOFError):  # The grader has gone.
        while True:
            threading.Thread(target=server.answer, args=(marshal.load(sys.stdin.buffer),)).start()
    os._exit(0)
