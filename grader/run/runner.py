"""Keeps launchers warm, and chooses the one for a program: the strongest that works here."""

import sys
from collections.abc import Callable
from contextlib import suppress

from grader.cases import Files, Limits
from grader.errors import GraderError, UnusableError
from grader.results import Containment
from grader.run.inside.messages import Job
from grader.run.launcher import Allowance, Launched, Launcher
from grader.run.policy import Sandbox, Trust
from grader.run.program import Program

MOST_LAUNCHERS = 8
_BOTH = ("landlock", "seccomp")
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
    "watches_figures": False,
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
    """Of those that run this machine's own Python."""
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
        self._wasm = None
        # By each program's text: what it needed, and its launcher does not have.
        self.lacks: dict[str, frozenset[str]] = {}
        has_kernel = sys.platform in ("linux", "emscripten")
        has_none_to_try = sandbox.may_weaken and (sandbox.portable or not has_kernel)
        self._layers: tuple[str, ...] | None = () if has_none_to_try else None
        if sandbox.wasm:
            from grader.run.wasm import WasmServer

            self._wasm, self._layers = WasmServer(), ("wasm",)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._wasm:
            self._wasm.close()
        while self._launchers:
            self._launchers.popitem()[1].close()

    def containment(self, limits: Limits, preload: tuple[str, ...] = ()) -> Containment:
        """From the layers that a process can really enter here, found by trying them."""
        if self._layers is None:
            wanted = self.sandbox
            choices = [wanted, wanted._replace(seccomp=False), wanted._replace(landlock=False)]
            choices += [wanted._replace(landlock=False, seccomp=False)]
            choices += [wanted._replace(portable=True)]
            for sandbox in choices if wanted.may_weaken else [wanted]:
                try:
                    launcher = self._launcher((sandbox, limits, preload))
                    log = launcher.launch(_IDLE_JOB, (), Allowance(30, 30, 1)).log
                    if b"#ready" in log and (wanted.may_weaken or launcher.layers == _BOTH):
                        self.sandbox, self._layers = sandbox, launcher.layers
                        break
                    failure = log.decode("utf-8", "replace")[-2000:]
                except (GraderError, OSError) as error:
                    failure = str(error)
                self.close()
            else:
                raise GraderError(f"No process for student code could be started. {failure}")
        return (
            "full" if self._wasm or self._layers == _BOTH else "partial" if self._layers else "none"
        )

    def launch(
        self, program: Program, job: Job, files: Files, limits: Limits, seconds: float
    ) -> tuple[Launched, str]:
        """What came of the job, and the folder that it ran in."""
        if program.trust is None:
            self.containment(limits, program.preload)
        try:
            launcher = self._launcher((program.trust or self.sandbox, limits, program.preload))
            allowance = Allowance(limits.cpu_seconds, seconds, limits.output_kb << 10)
            launched = launcher.launch(job, files, allowance)
        except BaseException:
            self.close()
            raise
        if launched.lacks and not any(
            case["patch"] for case in job["cases"]
        ):  # not our edit's need
            self.lacks[program.text] = launched.lacks.union(self.lacks.get(program.text, ()))
        return launched, launcher.scratch

    def _launcher(self, key: _Key) -> Launcher:
        """One for each set of imports, of which the most recently used are kept."""
        launcher = self._launchers.pop(key, None)
        if len(self._launchers) >= MOST_LAUNCHERS:
            self._launchers.pop(next(iter(self._launchers))).close()
        # WebAssembly has one hash seed, so the reference is tried with others outside it.
        is_reseeded = isinstance(key[0], Trust) and key[0].hash_seed
        start = self._wasm.launcher if self._wasm and not is_reseeded else self._start
        self._launchers[key] = launcher or start(*key)
        return self._launchers[key]


def sandbox_for_others(portable: bool, wasm: bool) -> Sandbox:
    """Other people's code gets the whole of the kernel's sandbox, or else WebAssembly."""
    if portable and wasm:
        raise UnusableError("Give either --portable (or GRADER_PORTABLE) or --wasm, not both.")
    if portable:
        return Sandbox(portable=True)
    kernels = Sandbox(may_weaken=False)
    if sys.platform == "linux" and not wasm:
        with suppress(GraderError), Runner(kernels) as runner:
            runner.containment(Limits())
            return kernels
    from grader.run.wasm_build import built

    built()
    return Sandbox(wasm=True)
