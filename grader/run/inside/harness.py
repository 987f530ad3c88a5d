"""Runs a program on one case after another, and observes each step."""

from __future__ import annotations

import builtins
import marshal
import sys

from grader.run.inside.clock import CLOCK
from grader.run.inside.console import CONSOLE
from grader.run.inside.contents import tag_contents
from grader.run.inside.conversation import Screens
from grader.run.inside.errors import PROGRAM_FILES, hand_over, programs_error
from grader.run.inside.figures import FIGURES
from grader.run.inside.folder import Folder, bounded
from grader.run.inside.loader import Loader
from grader.run.inside.log import LogWriter
from grader.run.inside.operands import WATCHER, Operands
from grader.run.inside.paper import PAPER
from grader.run.inside.seeds import Seeds
from grader.run.inside.tracer import Tracer
from grader.tagging import OPAQUE, PACKING_VERSION, TOO_LARGE, tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType
    from typing import Any

    from grader.run.inside.messages import Details, Host, Job, SentCase, SentPart, SentStep, Watcher

MOST_PRINTED = 20_000
MOST_LOADING_SECONDS = 2.0  # in one job
RECURSION_LIMIT = 1000


class _CallFailedError(BaseException):
    """Ends a script once the failure of one of its calls has been reported."""


class Harness:
    def __init__(self, job: Job, host: Host) -> None:
        self.job, self.host = job, host
        self.seeds = Seeds()
        CLOCK.start, CLOCK.tick = job["now"], job["tick"]
        sys.path.insert(0, host.folder)
        self.module = sys.modules["__main__"] = type(sys)("__main__")
        self.namespace = vars(self.module)
        self.scope: dict[str, Any] = {}  # of a case's statements
        self.steps_own: set[str] = set()
        self.folder = Folder(host.folder) if job["watches_folder"] else None
        self.watchers: list[Watcher] = [self.folder] if self.folder else []
        if job["watches_figures"] and FIGURES.pyplot:
            self.watchers.append(FIGURES)
        self.paper = PAPER if PAPER.turtle else None
        if self.paper:
            self.watchers.append(self.paper)
        for name, added in job["numbering"].items():
            PROGRAM_FILES[f"<module {name}>" if name else "<program>"] = added
        self.own_modules = ("__main__", *job["modules"])
        self.blank = self.namespace | {
            "__file__": f"{host.folder}/{job['file_name']}",
            "__builtins__": builtins,
        }
        self.binds = [eval(p["units"][0]["code"], {}) for p in job["load"] if p["role"] == "bind"]
        self.log = LogWriter(host, self.namespace)
        self.loader = Loader(job["modules"], self.log)
        self.is_loaded = self.is_last_step = self.has_loading_written = False
        self.loaded_at = 0.0  # by the program's clock
        self.world = 0  # the high bits of the case's seed
        self.tags: dict[bytes, str] = {}

    def attempt(
        self, function: Callable[..., Any], args: list[Any], details: Details, watched: bool = True
    ) -> Any:
        """Run the program's own code. If it stops, `details` says why."""
        watch = self.job["watch"]
        try:
            if watch and watched:
                return Tracer(watch, self.host, self.log.report_stop).follow(
                    function, args, details
                )
            return hand_over(function, args)
        except _CallFailedError:
            return None
        except BaseException as error:
            with_variables = bool(watch and watch["mode"] not in ("trial", "ran"))
            details.update(self.log.guarded(programs_error, error, with_variables))
            if details.get("failure") and not details["error"]["message"]:
                # On a screen, this looks just like text that is given to `sys.exit`.
                details["error"]["message"] = CONSOLE.complaint.rstrip()
            return None

    def begin_case(self, case: SentCase) -> bool:
        """Reset what it must not find. Returns whether only the boxes' variables need setting."""
        start, patch, files = case["start"], case["patch"], case["files"]
        if patch is not self.loader.patch:
            self.loader.patch, self.is_loaded = patch, False
        self.host.begin(case["stdin"])
        CONSOLE.attach(self.host)
        self.log.pieces.clear()
        if self.scope:
            self.scope, self.steps_own = {}, set()
        only_rebinds = start == "refreshed" and (
            self.job["only_defines"] or self.log.loading_seconds > MOST_LOADING_SECONDS
        )
        if (
            start == "clean"
            and case["steps"][0]["action"] == "statement"
            and self.job["only_defines"]
        ):
            start = "as_left"  # Loading it again could change nothing.
        is_used = self.folder is not None and not self.folder.is_clear()
        if start == "again":  # What its loading wrote is about to be cleared away.
            self.is_loaded &= not self.has_loading_written
        else:
            self.is_loaded &= (only_rebinds or start == "as_left") and not (files or is_used)
        self.world = case["seed"] >> 32
        CLOCK.ahead = self.moment()
        if not self.is_loaded:
            self.namespace.clear()
            self.namespace.update(self.blank)
            self.loader.forget_modules()
            if self.paper:
                self.paper.forget()
            self.seeds.seeded_by_the_program.clear()
            sys.setrecursionlimit(RECURSION_LIMIT)
        sys.argv = [self.job["file_name"], *case["argv"]]
        if self.folder:
            if is_used and not self.folder.clear():
                self.log.finish()
            self.folder.lay(files)
        return only_rebinds

    def moment(self) -> float:
        """Each world has its own time of day, since a program may seed by the clock."""
        return (self.loaded_at if self.is_loaded else 0.0) + self.world % 20_000_000 / 1000

    def run_case(self, case: SentCase) -> None:
        only_rebinds = self.begin_case(case)
        steps = case["steps"]
        for number, step in enumerate(steps):
            args = marshal.loads(step["packed"]) if step["packed"] else []
            needs_loading = step["action"] != "script" and (only_rebinds or not self.is_loaded)
            if needs_loading and not self.load(step, args):
                continue
            self.is_last_step = number == len(steps) - 1
            if not number and self.seeds.seeders:
                self.seeds.sow(case["seed"])
            if not number and FIGURES in self.watchers:
                FIGURES.begin(case, self.host.folder)
            if not number and self.paper:
                self.paper.begin_case()
            CONSOLE.begin_step()
            if case["talks"]:  # Then all of the job's cases do, and only their screens count.
                self.watchers = [Screens(self.log, case, is_alone=len(self.job["cases"]) == 1)]
            if step["action"] == "script":
                self.run_script()
            elif step["code"]:
                self.run_statement(step["code"], step["binds"], args)
            else:
                self.observe(self.namespace.get(step["text"]), args, step["packed"], {})

    def call_again(self, case: SentCase) -> None:
        """The case before, with other arguments. That one has left nothing else to reset."""
        step = case["steps"][0]
        args = marshal.loads(step["packed"])
        for bind in self.binds:
            self.namespace.update(bind(*args))
        self.world = case["seed"] >> 32
        CLOCK.ahead = self.moment()
        if self.seeds.seeders:
            self.seeds.sow(case["seed"])
        self.observe(self.namespace[step["text"]], args, step["packed"], {})

    def run_statement(self, code: CodeType, binds: Sequence[str], args: list[Any]) -> None:
        """Steps see the program's names. Their own variables can neither help nor harm it."""
        scope, namespace, settable = self.scope, self.namespace, self.job["settable"]
        scope.setdefault(WATCHER, Operands([]))
        scope.update({k: v for k, v in namespace.items() if k not in self.steps_own})

        def run(*given: Any) -> Any:
            value = eval(code, scope, {"_given": given} if given else scope)
            if doubts := scope[WATCHER].doubts:
                details["doubts"] = doubts
            return value

        details: Details = {}
        self.observe(run, args, _packed(args), details)
        for name in scope.keys() & binds:
            if name in settable:
                namespace[name] = scope[name]
            else:
                self.steps_own.add(name)

    def load(self, step: SentStep, args: list[Any]) -> bool:
        """Run the top-level code that comes before a direct call. If it stops, report that."""
        decoy = step["decoy"]
        decoyed = dict.fromkeys(decoy["names"], *marshal.loads(decoy["packed"])) if decoy else {}
        if self.is_loaded:
            for bind in self.binds:
                self.namespace.update(bind(*args), **decoyed)
            return True
        self.seeds.sow(self.world)
        if self.job["alias"]:
            sys.modules[self.job["alias"]] = self.module
        parts, watch = self.job["load"], self.job["watch"]
        details: Details = {}
        began = self.host.cpu_seconds()
        given = [parts, args, decoyed if decoy and decoy["from_the_start"] else {}]
        self.attempt(
            self.run_parts,
            given,
            details,
            watched=bool(watch and watch["mode"] in ("stuck", "ran")),
        )
        self.log.loading_seconds += self.host.cpu_seconds() - began
        self.is_loaded = "stop" not in details
        if self.is_loaded:
            self.namespace.update(decoyed)
            self.loaded_at = CLOCK.ahead
            if self.folder:
                self.has_loading_written = self.folder.lay_again()
        else:
            self.log.report_stop(details)
        return self.is_loaded

    def observe(self, function: Any, args: list[Any], packed: bytes, details: Details) -> Any:
        if not callable(function):
            details["stop"] = "missing_function"
            return self.log.report_stop(details)
        value = self.attempt(function, args, details)
        result = FIGURES.without_figures(value) if FIGURES.is_watching else value
        tagged = self.tagged(result)
        after = "" if "stop" in details or packed == _packed(args) else tag(args)
        printed = self.log.collect("function")
        if CONSOLE.reads and "given" not in details:
            details["reads"] = CONSOLE.reads_in(printed)
        if OPAQUE in after:
            after = self.contents(args, details)
        if OPAQUE in tagged:
            tagged = self.contents(value, details)
            # A generator's body has run only now. Nobody has asked for what `__str__` prints.
            is_lazy = hasattr(type(value), "__next__")
            printed += self.log.collect("function" if is_lazy else "quiet") * is_lazy
        if printed:
            details["printed"] = bounded(printed, MOST_PRINTED)
        if self.watchers:
            self.capture(details)
        if "stop" in details:
            return self.log.report_stop(details)
        self.log.report(tagged, after, details)
        return value

    def contents(self, value: object, details: Details) -> str:
        variables = {id(self.scope.get(name)): name for name in sorted(self.steps_own)}
        looking: Details = {}
        tagged = self.attempt(tag_contents, [value, self.own_modules, variables], looking)
        if "stop" in looking:
            details.update(looking)
        return tagged or TOO_LARGE

    def capture(self, details: Details) -> None:
        for watcher in self.watchers:
            for name, text in watcher.captured(self.is_last_step).items():
                details[f"{watcher.channel}/{name}"] = text

    def tagged(self, value: object) -> str:
        """Most calls return one of a few values, and packing one is quicker than tagging it."""
        packed = _packed(value) if type(value) is dict and "numpy" not in sys.modules else b""
        if packed not in self.tags or not packed:
            self.tags[packed] = tag(value, self.own_modules)
        return self.tags[packed]

    def answer(self) -> str:
        return "".join(text for role, text in self.log.pieces if role in ("answer", "calls"))

    def run_script(self) -> None:
        details: Details = {"end": True}
        self.attempt(self.run_parts, [self.job["script"], [], {}], details)
        self.host.finish_script()
        self.namespace.clear()  # This closes the files that it left open, as Python would.
        self.log.collect(self.job["script"][-1]["role"])
        details["output"] = "".join(text for _, text in self.log.pieces)
        if stray := "".join(text for role, text in self.log.pieces if role == "own"):
            details["printed"] = bounded(stray, MOST_PRINTED)
        if (answer := self.answer()) != details["output"]:
            details["answer"] = answer
        elif CONSOLE.reads:
            details["reads"] = CONSOLE.reads_in(answer)
        self.capture(details)
        self.log.report("", "", details)
        self.is_loaded = False

    def run_parts(self, parts: Sequence[SentPart], args: list[Any], decoyed: Details) -> None:
        namespace, name = self.namespace, self.job["function"]
        for part in parts:
            role, units = part["role"], part["units"]
            if role == "bind":
                exec(units[1]["code"], namespace)
                namespace.update(self.binds[0](*args), **decoyed)
                continue
            if role == "calls":
                function = namespace.get(name)
                namespace[name] = self.observing(function)
            try:
                self.loader.run("", units, namespace, role == "quiet")
            finally:
                self.log.guarded(self.log.collect, role)
            if role == "calls":
                namespace[name] = function

    def observing(self, function: Any) -> Callable[..., Any]:
        """Stands in for the function while a box calls it, and reports each call."""
        namespace, name = self.namespace, self.job["function"]

        def observe_call(args: list[Any], details: Details) -> Any:
            self.log.collect("calls")
            details.update(given=tag(args), lines_before=self.answer().count("\n"))
            return self.observe(function, args, _packed(args), details)

        def observed(*args: Any) -> Any:
            namespace[name] = function  # A function that calls itself is observed once.
            details: Details = {}
            value = self.log.guarded(observe_call, list(args), details)
            if "stop" in details:
                raise _CallFailedError
            namespace[name] = observed
            return value

        return observed


def _packed(args: Any) -> bytes:
    try:
        return marshal.dumps(args, PACKING_VERSION)
    except ValueError:
        return b""
