"""Keeps launchers warm, and chooses the one for a program: the strongest that works here."""

import sys
from collections.abc import Callable
from contextlib import suppress

from grader.cases import Files, Limits
from grader.errors import GraderError
from grader.results import Containment
from grader.run.inside.messages import Job
from grader.run.launcher import Allowance, Launched, Launcher
from grader.run.policy import Sandbox, Trust
from grader.run.program import Program

MOST_LAUNCHERS = 8
_LEVELS: tuple[Containment, ...] = ("none", "partial", "full")
_IDLE_JOB: Job = {
    "file_name": "",
    "function": "",
    "load": [],
    "script": [],
    "modules": {},
    "numbering": {},
    "only_defines": False,
    "key": "",
    "watches_folder": False,
    "settable": (),
    "alias": "",
    "now": 0,
    "tick": 0.0,
    "cases": [],
    "watch": None,
    "most_characters": 0,
}
_Key = tuple[Sandbox | Trust, Limits, tuple[str, ...]]


def start_launcher(standing: Sandbox | Trust, limits: Limits, preload: tuple[str, ...]) -> Launcher:
    """The one place that knows which launchers there are."""
    if sys.platform == "emscripten":
        from grader.run.browser import BrowserLauncher

        return BrowserLauncher(standing, limits, preload)
    if sys.platform == "linux" and not (isinstance(standing, Sandbox) and standing.portable):
        from grader.run.warm import WarmLauncher

        if isinstance(standing, Sandbox):
            return WarmLauncher(standing, limits, preload)
        with suppress(GraderError, OSError):  # The reference is as well off in either.
            return WarmLauncher(standing, limits, preload)
    from grader.run.portable import PortableLauncher

    return PortableLauncher(standing, limits, preload)


class Runner:
    def __init__(self, sandbox: Sandbox, start: Callable[..., Launcher] = start_launcher) -> None:
        self.sandbox, self._start = sandbox, start
        self._launchers: dict[_Key, Launcher] = {}
        has_none_to_try = sandbox.portable or sys.platform not in ("linux", "emscripten")
        self._layers: tuple[str, ...] | None = () if has_none_to_try else None

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        while self._launchers:
            self._launchers.popitem()[1].close()

    def containment(self, limits: Limits, preload: tuple[str, ...] = ()) -> Containment:
        """Counts the kernel layers that a process can really enter here, found by trying them."""
        if self._layers is None:
            wanted = self.sandbox
            choices = [wanted, wanted._replace(seccomp=False), wanted._replace(landlock=False)]
            choices += [wanted._replace(landlock=False, seccomp=False)]
            for sandbox in [*choices, wanted._replace(portable=True)]:
                try:
                    launcher = self._launcher((sandbox, limits, preload))
                    log = launcher.launch(_IDLE_JOB, (), Allowance(30, 30, 1)).log
                    if b"#ready" in log:
                        self.sandbox, self._layers = sandbox, launcher.layers
                        break
                    failure = log.decode("utf-8", "replace")[-2000:]
                except (GraderError, OSError) as error:
                    failure = str(error)
                self.close()
            else:
                raise GraderError(f"No process for student code could be started. {failure}")
        return _LEVELS[len(self._layers or ())]

    def launch(
        self, program: Program, job: Job, files: Files, limits: Limits, seconds: float
    ) -> tuple[Launched, str]:
        """What came of the job, and the folder that it ran in."""
        if program.trust is None:
            self.containment(limits, program.preload)
        try:
            launcher = self._launcher((program.trust or self.sandbox, limits, program.preload))
            allowance = Allowance(limits.cpu_seconds, seconds, limits.output_kb << 10)
            return launcher.launch(job, files, allowance), launcher.scratch
        except BaseException:
            self.close()
            raise

    def _launcher(self, key: _Key) -> Launcher:
        """One for each set of imports, of which the most recently used are kept."""
        launcher = self._launchers.pop(key, None)
        if len(self._launchers) >= MOST_LAUNCHERS:
            self._launchers.pop(next(iter(self._launchers))).close()
        self._launchers[key] = launcher or self._start(*key)
        return self._launchers[key]
