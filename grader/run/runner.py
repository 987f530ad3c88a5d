"""The one interface to student code: run these calls, or this script, and say what happened."""

import marshal
import sys
from collections.abc import Sequence
from types import CodeType, TracebackType
from typing import Any, NamedTuple

from grader.assignment.suite import Limits
from grader.results import Containment
from grader.run.inside.harness import READY
from grader.run.launcher import Allowance, Launched, Launcher, SandboxError
from grader.run.outcomes import COSTLY_STOPS, DIED, UNRUN, Outcome, ScriptRun, Trace, read_outcome
from grader.run.policy import Sandbox
from grader.run.program import Program

Watch = tuple[str, int]  # a mode of the tracer, and its most steps
MOST_LAUNCHERS = 6
_LEVELS: tuple[Containment, ...] = ("none", "partial", "full")
_IDLE_JOB = marshal.dumps(
    {"calls": [], "output_bytes": 0, "watch": None, "modules": {}, "units": [], "function": ""}
    | {"bind": None, "constants": {}, "fresh": False}
)


class Request(NamedTuple):
    packed: bytes
    group: str = ""  # after a costly stop, the rest of its group is left unrun
    decoy: tuple[tuple[str, ...], bytes, bool] | None = None  # (variables, value, from the start)
    patch: tuple[int, CodeType] | None = None  # a replacement for one top-level statement


class Budget:
    """What a problem may still spend. A hang is cut short by a count, never by the clock."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.timeouts = limits.timeouts
        self.seconds = limits.total_seconds
        self.ended_groups: set[str] = set()

    def allows(self, group: str) -> bool:
        return self.timeouts > 0 and self.seconds > 0 and group not in self.ended_groups

    def note(self, group: str, outcome: Outcome) -> None:
        if outcome.stop in COSTLY_STOPS:
            self.ended_groups.add(group)
            self.timeouts -= outcome.stop in ("timeout", "memory")


class Runner:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox._replace(portable=sandbox.portable or sys.platform != "linux")
        self._launchers: dict[tuple[Limits, tuple[str, ...]], Launcher] = {}
        self._layers: tuple[str, ...] | None = None

    def __enter__(self) -> "Runner":
        return self

    def __exit__(
        self, *exception: type[BaseException] | BaseException | TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        while self._launchers:
            self._launchers.popitem()[1].close()

    def layers(self, limits: Limits, preload: tuple[str, ...] = ()) -> tuple[str, ...]:
        """The kernel layers that a process can really enter here, found by trying them."""
        if self._layers is None:
            wanted = self.sandbox
            choices = [wanted, wanted._replace(seccomp=False), wanted._replace(landlock=False)]
            choices += [wanted._replace(landlock=False, seccomp=False)]
            for self.sandbox in [*choices, wanted._replace(portable=True)]:
                try:
                    launcher = self._launcher(limits, preload)
                    self._check(launcher)
                except (SandboxError, OSError) as error:
                    failure = error
                    self.close()
                else:
                    self._layers = launcher.layers
                    break
            else:
                self.sandbox = wanted
                raise SandboxError(f"No process for student code could be started. {failure}")
        return self._layers

    def containment(self, limits: Limits) -> Containment:
        return _LEVELS[len(self.layers(limits))]

    def run_calls(
        self,
        program: Program,
        requests: Sequence[Request],
        budget: Budget,
        *,
        fresh: bool,
        watch: Watch | None = None,
    ) -> list[Outcome]:
        """Call the function once for each request, in as few processes as its stops allow.

        With `fresh`, the student's definitions are loaded anew before every call.
        """
        outcomes = [UNRUN] * len(requests)
        waiting: Sequence[int] = range(len(requests))
        job = program.calls_job | {"fresh": fresh, "watch": watch}
        while waiting := [index for index in waiting if budget.allows(requests[index].group)]:
            job["calls"] = [
                (r.packed, r.decoy, r.patch) for r in map(requests.__getitem__, waiting)
            ]
            reported, last = self._run(program, job, "", budget)
            if len(reported) < len(waiting) and not (
                reported and reported[-1].stop in COSTLY_STOPS
            ):
                reported.append(last)
            for index, outcome in zip(waiting, reported, strict=False):
                outcomes[index] = outcome
                if outcome.stop:
                    budget.note(requests[index].group, outcome)
            waiting = waiting[len(reported) :]
        return outcomes

    def run_script(
        self,
        program: Program,
        stdin: str,
        groups: Sequence[str],
        budget: Budget,
        watch: Watch | None = None,
    ) -> ScriptRun:
        """`groups` has the group of each call that the script should make, and then its own."""
        if not all(map(budget.allows, groups)):
            return ScriptRun((), UNRUN)
        reported, last = self._run(program, program.script_job | {"watch": watch}, stdin, budget)
        if reported and reported[-1].ends_script:
            last = reported.pop()
        elif reported and reported[-1].stop:
            last = reported[-1]
        elif len(reported) < len(groups) - 1 and reported:
            reported.append(last)  # It was in the next call when it was stopped.
        stopped_in_call = reported and reported[-1].stop and len(reported) < len(groups)
        budget.note(groups[len(reported) - 1 if stopped_in_call else -1], last)
        return ScriptRun(tuple(reported), last)

    def _run(
        self, program: Program, job: dict[str, Any], stdin: str, budget: Budget
    ) -> tuple[list[Outcome], Outcome]:
        """What the process reported, and what became of whatever it was doing after that."""
        limits = budget.limits
        allowance = Allowance(limits.cpu_seconds, budget.seconds, limits.output_kb << 10)
        job["output_bytes"] = allowance.output_bytes
        self.layers(limits, program.preload)
        try:
            launcher = self._launcher(limits, program.preload)
            launched = launcher.launch(marshal.dumps(job), stdin.encode(), allowance)
            if not launched.channel.startswith(READY):
                # Either the sandbox is broken, or the program wiped the channel.
                self._check(launcher)
                launched = launcher.launch(marshal.dumps(job), stdin.encode(), allowance)
        except BaseException:
            self.close()
            raise
        budget.seconds -= launched.ending.seconds
        return _read(launched, launcher.scratch)

    def _check(self, launcher: Launcher) -> None:
        channel = launcher.launch(_IDLE_JOB, b"", Allowance(30, 30, 1)).channel
        if channel != READY:
            complaint = channel.decode("utf-8", "replace")[-2000:]
            raise SandboxError(f"A sandboxed process did not start. {complaint}")

    def _launcher(self, limits: Limits, preload: tuple[str, ...]) -> Launcher:
        """One for each set of imports, of which the most recently used are kept."""
        key = limits, preload
        launcher = self._launchers.pop(key, None)
        if len(self._launchers) >= MOST_LAUNCHERS:
            self._launchers.pop(next(iter(self._launchers))).close()
        self._launchers[key] = launcher or self._launcher_type()(self.sandbox, limits, preload)
        return self._launchers[key]

    def _launcher_type(self) -> type[Launcher]:
        if self.sandbox.portable:
            from grader.run.portable import PortableLauncher

            return PortableLauncher
        from grader.run.warm import WarmLauncher

        return WarmLauncher


def _read(launched: Launched, scratch: str) -> tuple[list[Outcome], Outcome]:
    reported: list[Outcome] = []
    known: dict[str, Outcome] = {}
    last_line: tuple[int, ...] = ()
    for line in launched.channel[len(READY) :].decode("ascii", "replace").split("\n")[:-1]:
        outcome = known.get(line)
        if outcome is None:
            if line[:1] == "@" and line[1:].isdigit() and len(line) < 10:
                last_line = (int(line[1:]),)
                continue
            outcome = known[line] = read_outcome(line, scratch)
        reported.append(outcome)
        if outcome.stop in COSTLY_STOPS:
            break
    ending = launched.ending
    if ending.limit:
        return reported, Outcome(stop=ending.limit, printed=launched.output, trace=Trace(last_line))
    return reported, DIED
