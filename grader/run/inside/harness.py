"""Runs one job: a program on some cases. The reference and every student's program come here.

Each observation is a line: the tagged value, the tagged arguments if they changed, and a list of
any other details, with tabs between. A line that starts with `#` is about the job itself.
"""

from __future__ import annotations

import builtins
import marshal
import sys

from grader.run.inside.errors import describe_error, hand_over, programs_error
from grader.run.inside.folder import Folder, bounded
from grader.run.inside.habits import flush_open_files
from grader.run.inside.loader import Loader
from grader.run.inside.seeds import Seeds
from grader.run.inside.testing import run_tests
from grader.run.inside.tracer import Tracer
from grader.tagging import OPAQUE, PACKING_VERSION, TOO_LARGE, as_plain_data, quoted, tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType
    from typing import Any

    from grader.run.inside.messages import Details, Host, Job, SentCase, SentPart, SentStep

MOST_PRINTED = 20_000
MOST_LOADING_SECONDS = 2.0  # in one job
RECURSION_LIMIT = 1000


class _CallFailedError(BaseException):
    """Ends a script once the failure of one of its calls has been reported."""


def run_job(job: Job, host: Host) -> None:
    host.emit("#ready")
    harness = Harness(job, host)
    for case in job["cases"]:
        if case[4][0][0] in ("test", "suite"):  # Then they all are, and pytest starts only once.
            harness.guarded(run_tests, harness)
            break
        harness.guarded(harness.run_case, case)
        is_slow = harness.loading_seconds > MOST_LOADING_SECONDS and case[0] == "clean"
        if is_slow or harness.characters > job["most_characters"]:
            break
    harness.finish()


class Harness:
    def __init__(self, job: Job, host: Host) -> None:
        self.job, self.host = job, host
        self.seeds = Seeds()
        module = sys.modules["__main__"] = type(sys)("__main__")
        if job["alias"]:
            sys.modules[job["alias"]] = module
        self.namespace = vars(module)
        self.scope: dict[str, Any] = {}  # of a case's statements
        self.steps_own: set[str] = set()
        self.folder = Folder(host.folder) if job["watches_folder"] else None
        self.own_modules = ("__main__", *job["modules"]) if job["is_thorough"] else ()
        self.blank = self.namespace | {
            "__file__": f"{host.folder}/{job['file_name']}",
            "__builtins__": builtins,
        }
        self.binds = [eval(units[0][0], {}) for role, units in job["load"] if role == "bind"]
        self.loader = Loader(self)
        self.is_loaded = self.is_last_step = False
        self.loading_seconds = 0.0
        self.characters = 0
        self.tags: dict[bytes, str] = {}
        self.pieces: list[tuple[str, str]] = []  # what was printed, each with its part's role

    def finish(self) -> None:
        self.host.emit(f"#done {int(self.loading_seconds * 1000)}")
        self.host.leave()

    def report(self, value: str, after: str, details: Details) -> None:
        line = f"{value}\t{after}\t"
        if details:
            line += ",".join(
                f"[{quoted(key)},{quoted(part) if type(part) is str else tag(part)}]"
                for key, part in details.items()
            )
        self.characters += len(line)
        self.host.emit(line)
        if value == TOO_LARGE or (details and _is_costly(details)):
            self.finish()

    def report_stop(self, details: Details) -> None:
        self.report("", "", details)

    def guarded(self, chore: Callable[..., Any], *args: Any) -> Any:
        """Do the harness's own work. An error in it must never pass for the program's."""
        try:
            return chore(*args)
        except Exception as error:
            details = describe_error(error, with_variables=False)
            if details["error"][2] or isinstance(error, MemoryError | RecursionError):
                self.namespace.clear()  # The program left no room, or one of its objects raised.
                self.report_stop(details)
                self.finish()
            self.break_down(error)

    def break_down(self, error: BaseException) -> None:
        import traceback

        self.host.emit("#broken " + quoted("".join(traceback.format_exception(error))[-2000:]))
        self.host.leave()

    def attempt(
        self, function: Callable[..., Any], args: list[Any], details: Details, watched: bool = True
    ) -> Any:
        """Run the program's own code. If it stops, `details` says why."""
        watch = self.job["watch"]
        try:
            if watch and watched:
                return Tracer(watch, self.host, self.report_stop).follow(function, args, details)
            return hand_over(function, args)
        except _CallFailedError:
            return None
        except BaseException as error:
            with_variables = bool(watch and watch[0] != "trial")
            details.update(self.guarded(programs_error, error, with_variables))
            return None

    def begin_case(self, case: SentCase) -> bool:
        """Reset what it must not find. Returns whether only the boxes' variables need setting."""
        start, stdin, argv, _, steps, patch, files, _ = case
        if patch is not self.loader.patch:
            self.loader.patch, self.is_loaded = patch, False
        self.host.begin(stdin)
        self.pieces.clear()
        self.scope, self.steps_own = {}, set()
        only_rebinds = start == "refreshed" and (
            self.job["only_defines"] or self.loading_seconds > MOST_LOADING_SECONDS
        )
        if start == "clean" and steps[0][0] == "statement" and self.job["only_defines"]:
            start = "as_left"  # Loading it again could change nothing.
        is_used = self.folder is not None and not self.folder.is_clear()
        if files or is_used or not (self.is_loaded and (only_rebinds or start == "as_left")):
            self.is_loaded = False
            self.namespace.clear()
            self.namespace.update(self.blank)
            self.loader.forget_modules()
            self.seeds.seeded_by_the_program.clear()
            sys.setrecursionlimit(RECURSION_LIMIT)
        sys.argv = [self.job["file_name"], *argv]
        if self.folder:
            if is_used and not self.folder.clear():
                self.finish()
            self.folder.lay(files)
        return only_rebinds

    def run_case(self, case: SentCase) -> None:
        only_rebinds = self.begin_case(case)
        steps = case[4]
        for number, step in enumerate(steps):
            action, text, packed, _, statement = step
            args = marshal.loads(packed) if packed else []
            needs_loading = action != "script" and (only_rebinds or not self.is_loaded)
            if needs_loading and not self.load(step, args):
                continue
            self.is_last_step = number == len(steps) - 1
            if not number and self.seeds.seeders:
                self.seeds.sow(case[3])
            if action == "script":
                self.run_script()
            elif statement:
                self.run_statement(*statement, args)
            else:
                self.observe(self.namespace.get(text), args, packed, {})

    def run_statement(self, code: CodeType, binds: Sequence[str], args: list[Any]) -> None:
        """Steps see the program's names. Their own variables can neither help nor harm it."""
        scope, namespace, settable = self.scope, self.namespace, self.job["settable"]
        scope.update({k: v for k, v in namespace.items() if k not in self.steps_own})

        def run(*given: Any) -> Any:
            return eval(code, scope, {"_given": given} if given else scope)

        self.observe(run, args, _packed(args), {})
        for name in scope.keys() & binds:
            if name in settable:
                namespace[name] = scope[name]
            else:
                self.steps_own.add(name)

    def load(self, step: SentStep, args: list[Any]) -> bool:
        """Run the top-level code that comes before a direct call. If it stops, report that."""
        names, packed, from_the_start = step[3] or ((), b"", False)
        decoyed = dict.fromkeys(names, *marshal.loads(packed)) if names else {}
        if self.is_loaded:
            for bind in self.binds:
                self.namespace.update(bind(*args), **decoyed)
            return True
        self.seeds.sow(0)
        parts, watch = self.job["load"], self.job["watch"]
        details: Details = {}
        began = self.host.cpu_seconds()
        given = [parts, args, decoyed if from_the_start else {}]
        self.attempt(self.run_parts, given, details, watched=bool(watch and watch[0] == "stuck"))
        self.loading_seconds += self.host.cpu_seconds() - began
        self.is_loaded = "stop" not in details
        if self.is_loaded:
            self.namespace.update(decoyed)
            if self.folder:
                self.folder.lay_again()
        else:
            self.report_stop(details)
        return self.is_loaded

    def observe(self, function: Any, args: list[Any], packed: bytes, details: Details) -> Any:
        if not callable(function):
            details["stop"] = "missing_function"
            return self.report_stop(details)
        value = self.attempt(function, args, details)
        tagged = self.tagged(value)
        if OPAQUE in tagged and tagged != TOO_LARGE:
            lazily: Details = {}  # A generator's body runs only now, and may raise.
            plain = tag(self.attempt(as_plain_data, [value, self.own_modules], lazily))
            if "stop" not in lazily:
                details["plain"] = plain
            elif lazily["error"][2]:
                details.update(lazily)
        if printed := self.collect("function"):
            details["printed"] = bounded(printed, MOST_PRINTED)
        if self.folder:
            self.note_files(details)
        if "stop" in details:
            return self.report_stop(details)
        self.report(tagged, "" if packed == _packed(args) else tag(args), details)
        return value

    def note_files(self, details: Details) -> None:
        if self.folder and self.job["is_thorough"]:
            if self.is_last_step:
                flush_open_files()
            details.update({f"/{name}": text for name, text in self.folder.written().items()})

    def tagged(self, value: object) -> str:
        """Most calls return one of a few values, and packing one is quicker than tagging it."""
        packed = _packed(value) if type(value) is dict and "numpy" not in sys.modules else b""
        if packed not in self.tags or not packed:
            self.tags[packed] = tag(value)
        return self.tags[packed]

    def collect(self, role: str) -> str:
        printed, is_too_much = self.host.take_output()
        if is_too_much:
            self.report_stop({"stop": "output_limit", "printed": printed})
        if printed and role != "quiet":
            self.pieces.append((role, printed))
        return printed

    def answer(self) -> str:
        return "".join(text for role, text in self.pieces if role in ("answer", "calls"))

    def run_script(self) -> None:
        details: Details = {"end": True}
        self.attempt(self.run_parts, [self.job["script"], [], {}], details)
        self.host.finish_script()
        self.namespace.clear()  # This closes the files that it left open, as Python would.
        self.collect(self.job["script"][-1][0])
        details["output"] = "".join(text for _, text in self.pieces)
        if stray := "".join(text for role, text in self.pieces if role == "own"):
            details["printed"] = bounded(stray, MOST_PRINTED)
        if (answer := self.answer()) != details["output"]:
            details["answer"] = answer
        self.note_files(details)
        self.report("", "", details)
        self.is_loaded = False

    def run_parts(self, parts: Sequence[SentPart], args: list[Any], decoyed: Details) -> None:
        namespace, name = self.namespace, self.job["function"]
        for role, units in parts:
            if role == "bind":
                exec(units[1][0], namespace)
                namespace.update(self.binds[0](*args), **decoyed)
                continue
            if role == "calls":
                function = namespace.get(name)
                namespace[name] = self.observing(function)
            try:
                self.loader.run("", units, namespace, role == "quiet")
            finally:
                self.guarded(self.collect, role)
            if role == "calls":
                namespace[name] = function

    def observing(self, function: Any) -> Callable[..., Any]:
        """Stands in for the function while a box calls it, and reports each call."""
        namespace, name = self.namespace, self.job["function"]

        def observe_call(args: list[Any], details: Details) -> Any:
            self.collect("calls")
            details.update(given=tag(args), lines_before=self.answer().count("\n"))
            return self.observe(function, args, _packed(args), details)

        def observed(*args: Any) -> Any:
            namespace[name] = function  # A function that calls itself is observed once.
            details: Details = {}
            value = self.guarded(observe_call, list(args), details)
            if "stop" in details:
                raise _CallFailedError
            namespace[name] = observed
            return value

        return observed


def _is_costly(details: Details) -> bool:
    is_stopped = details.get("stop") in ("memory", "output_limit", "steps", "timeout")
    return is_stopped or details.get("plain") == TOO_LARGE


def _packed(args: Any) -> bytes:
    try:
        return marshal.dumps(args, PACKING_VERSION)
    except ValueError:
        return b""
