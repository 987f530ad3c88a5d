"""Runs one job: a batch of direct calls, or one whole script.

The job comes first on standard input. Each result is a line on the channel: the tagged value,
the tagged arguments if they changed, and a tagged dict of anything else, with tabs between.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys

from grader.run.inside.streams import Streams
from grader.run.inside.tracer import Tracer, describe_error
from grader.tagging import PACKING_VERSION, quoted, tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType
    from typing import Any, NoReturn

READY = b"ready\n"
LENGTH_BYTES = 8
EXCERPT = 1000


class _CallFailedError(BaseException):
    """Ends a script once the failure of one of its calls is on the channel."""


def run_job(channel: int) -> NoReturn:
    try:
        length = int.from_bytes(os.read(0, LENGTH_BYTES), "little")
        job = marshal.loads(os.read(0, length))
        harness = Harness(job, channel)
        os.write(channel, READY)
        if job["calls"] is None:
            harness.run_script()
        else:
            harness.run_calls()
    finally:
        os._exit(0)


class Harness:
    def __init__(self, job: dict[str, Any], channel: int) -> None:
        self.job = job
        self.channel = channel
        self.failed_import: BaseException | None = None
        self.streams = Streams(job["output_bytes"])
        self.tracer = Tracer(job["watch"], self.give_up, self.streams, channel)
        self.module = type(sys)("__main__")
        self.module.__dict__.update(__file__="program.py", __builtins__=builtins)
        self.blank = dict(self.module.__dict__)
        sys.modules["__main__"] = self.module
        if job["modules"]:
            from_student(job["modules"])
        if "random" in sys.modules:
            sys.modules["random"].seed(0)

    def send(self, value: str, after: str, extras: dict[str, Any]) -> None:
        os.write(self.channel, f"{value}\t{after}\t{tag(extras) if extras else ''}\n".encode())
        if extras.get("stop") == "memory":  # Each further try would fill the memory again.
            os._exit(0)

    def give_up(self, extras: dict[str, Any]) -> NoReturn:
        """Leave at once: an exception could be swallowed by the student's own `except`."""
        self.send("", "", extras)
        os._exit(0)

    def load(
        self, namespace: dict[str, Any], units: Sequence[CodeType], tolerant: bool
    ) -> BaseException | None:
        """Run the student's top-level statements. Returns the first error that was passed over."""
        passed_over = None
        for unit in units:
            try:
                exec(unit, namespace)
            except BaseException as error:
                if not tolerant or isinstance(error, MemoryError):
                    raise
                if passed_over is None or isinstance(error, SystemExit):
                    passed_over = error
        self.failed_import = (
            passed_over if isinstance(passed_over, ImportError | SyntaxError) else None
        )
        return passed_over

    def call(
        self, function: Callable[..., object], args: list[Any], packed: bytes | None
    ) -> tuple[object, bool]:
        """Call, and report. Returns the value, and whether the call got as far as returning."""
        extras: dict[str, Any] = {}
        value = None
        tracer = self.tracer
        try:
            value = tracer.follow(function, args, extras) if tracer.watching else function(*args)
        except BaseException as error:
            cause = self.failed_import if isinstance(error, NameError) else None
            extras.update(describe_error(cause or error, tracer.watching))
        printed = self.streams.drain()
        if printed is None:
            self.give_up({"stop": "output_limit", "printed": self.streams.excerpt(EXCERPT)})
        if printed:
            extras["printed"] = printed[:EXCERPT]
        if "stop" in extras:
            self.send("", "", extras)
            return None, False
        self.send(tag(value), "" if _packed(args) == packed else tag(args), extras)
        return value, True

    def run_calls(self) -> None:
        job = self.job
        units, name, bind = job["units"], job["function"], job["bind"]
        bind = eval(bind, {}) if bind else None
        namespace = self.module.__dict__
        self.blank.update(job["constants"])
        function, fresh = None, job["fresh"]
        for packed, decoy, patch in job["calls"]:
            args = marshal.loads(packed)
            if function is None or fresh:
                namespace.clear()
                namespace.update(self.blank)
                if bind:
                    namespace.update(bind(*args))
                decoyed = decoy and dict.fromkeys(decoy[0], *marshal.loads(decoy[1]))
                if decoy and decoy[2]:
                    namespace.update(decoyed)
                function = self.find_function(
                    namespace, _patched(units, patch) if patch else units, name
                )
                if function is None:
                    continue
                if decoy:
                    namespace.update(decoyed)
            self.call(function, args, packed)

    def find_function(
        self, namespace: dict[str, Any], units: Sequence[CodeType], name: str
    ) -> Callable[..., object] | None:
        """Load the student's definitions. If that gives no function, report why."""
        try:
            if self.tracer.finding_the_stuck_line:
                error = self.tracer.follow(self.load, [namespace, units, True], {})
            else:
                error = self.load(namespace, units, True)
        except BaseException as fatal:
            self.send("", "", describe_error(fatal, self.tracer.watching))
            return None
        self.streams.drain()
        function: Callable[..., object] | None = namespace.get(name)
        if callable(function):
            return function
        self.send("", "", describe_error(error, True) if error else {"stop": "missing_function"})
        return None

    def run_script(self) -> None:
        extras: dict[str, Any] = {"end": True}
        output: list[str] = []
        try:
            if self.tracer.watching and not self.job["tail"]:
                self.tracer.follow(self.run_parts, [output, extras], extras)
            else:
                self.run_parts(output, extras)
        except _CallFailedError:
            pass
        except BaseException as error:
            extras.update(describe_error(error, self.tracer.watching))
        output.append(self.collect())
        self.send(quoted("".join(output)), "", extras)

    def collect(self) -> str:
        printed = self.streams.drain()
        if printed is None:
            excerpt = self.streams.excerpt(EXCERPT)
            self.give_up({"end": True, "stop": "output_limit", "printed": excerpt})
        return printed

    def run_parts(self, output: list[str], extras: dict[str, Any]) -> None:
        job, namespace = self.job, self.module.__dict__
        if not job["tail"]:
            self.load(namespace, job["units"], False)
            return
        exec(job["head"], namespace)
        output.append(self.collect())
        error = self.tracer.follow(self.load, [namespace, job["units"], job["tolerant"]], extras)
        printed = self.collect()
        if printed and not job["tolerant"]:
            extras["printed"] = printed[:EXCERPT]
        name = job["function"]
        function = namespace.get(name)
        if not callable(function):
            extras.update(describe_error(error, True) if error else {"stop": "missing_function"})
            return

        def recorded(*args: object) -> object:
            # While it runs, the student's function sees itself under its own name.
            namespace[name] = function
            output.append(self.collect())
            value, returned = self.call(function, list(args), _packed(list(args)))
            if not returned:
                raise _CallFailedError
            namespace[name] = recorded
            return value

        namespace[name] = recorded
        exec(job["tail"], namespace)


def _packed(args: list[Any]) -> bytes:
    try:
        return marshal.dumps(args, PACKING_VERSION)
    except ValueError:
        return b""


def _patched(units: list[CodeType], patch: tuple[int, CodeType]) -> list[CodeType]:
    index, replacement = patch
    return [*units[:index], replacement, *units[index + 1 :]]


def from_student(modules: dict[str, list[CodeType] | str]) -> None:
    """Let the program import the student's other files, after everything that is installed."""
    module_spec = type(sys.__spec__)

    class Finder:
        def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
            return module_spec(name, self) if name in modules else None  # type: ignore[arg-type]

        def create_module(self, spec: object) -> None:
            return None

        def exec_module(self, module: Any) -> None:
            units = modules[module.__name__]
            if isinstance(units, str):
                units = [compile(units, f"{module.__name__}.py", "exec", dont_inherit=True)]
            for unit in units:
                try:  # noqa: SIM105
                    exec(unit, module.__dict__)
                except NameError:
                    pass  # It needed one of the file's own tests or prompts, which were left out.

    sys.meta_path.append(Finder())
