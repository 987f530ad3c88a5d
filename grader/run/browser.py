"""The launcher inside check.html. A job runs in a second interpreter, in the same worker."""

import json
from pathlib import Path
from typing import Any

from grader.cases import Files, Limits
from grader.run.inside.browser import LIBRARIES
from grader.run.inside.messages import Job
from grader.run.lacks import lacks_in
from grader.run.launcher import Allowance, Ending, Launched, framed
from grader.run.policy import CARRIED_LIBRARIES, Sandbox, Trust, make_policy

SCRATCH = "/tmp/program"
# WebAssembly is slower than the real thing, by an amount that depends on the work. So a program
# gets many times its limits. Once it has used up even those, there is less need to wait.
SLOWNESS, SLOWNESS_AFTER_A_HANG = 16, 3
_EXCHANGE = Path("/job")
_LONG_AGO = 10**9  # as the date of a file, so that the harness sees any write to it
_PATIENCE_SECONDS = 1  # past its real limit, before the page says that a program seems stuck


class Met:
    """What the jobs have met. Whoever reads this clears it between one program and the next."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.lacks: set[str] = set()  # in a browser
        self.has_hung = False
        # Once a job is watched or edited, the marking is over, and the time spent is ours.
        self.is_explaining = False
        # Until then: the seconds of all the jobs, and those of the step that was furthest over its
        # real limit, with that limit.
        self.seconds = 0.0
        self.overrun: tuple[float, float] | None = None

    def add_times(self, job: Job, ended: dict[str, Any], call_seconds: float) -> None:
        self.seconds += ended["totalMs"] / 1000
        steps = [(ended["longestMs"] / 1000, call_seconds), self.overrun or (0, 1)]
        # A test has a limit of its own, and one answer.
        answers = zip(ended["answersMs"], job["cases"], strict=False)
        steps += [(ms / 1000, case["seconds"]) for ms, case in answers if case["seconds"]]
        seconds, limit = max(steps, key=lambda step: step[0] / step[1])
        self.overrun = (seconds, limit) if seconds > limit else None


met = Met()


def ask_the_worker(request: str, given: Any) -> Any:
    """kit/templates/page/worker.js answers."""
    with open("/dev/worker", "wb", buffering=0) as worker:
        worker.write(json.dumps([request, given]).encode())
    return json.loads((_EXCHANGE / "reply").read_bytes())


class BrowserLauncher:
    layers: tuple[str, ...] = ()
    scratch = SCRATCH

    def __init__(self, standing: Sandbox | Trust, limits: Limits, preload: tuple[str, ...]) -> None:
        # Importing ctypes calls out of the interpreter, which ends it.
        policy = make_policy(standing, limits, SCRATCH, tuple(n for n in preload if n != "ctypes"))
        policy["packages"] = (f"{LIBRARIES}grader.zip/{CARRIED_LIBRARIES}",)
        self.process = {
            "setup": f"from grader.run.inside.browser import prepare; run = prepare({policy!a})",
            "scratch": SCRATCH,
            "memoryBytes": limits.memory_mb << 20,
            "fileBytes": limits.file_mb << 20,
        }
        ask_the_worker("prepare", self.process)

    def launch(self, job: Job, files: Files, allowance: Allowance) -> Launched:
        slowness = SLOWNESS_AFTER_A_HANG if met.has_hung else SLOWNESS
        ms = 1000 * slowness  # that stand for one of the program's seconds
        dated = [(name, content, _LONG_AGO) for name, content in files]
        preamble = framed((dated, allowance.output_bytes, slowness))
        (_EXCHANGE / "input").write_bytes(preamble + framed(job))
        is_edited = any(case["patch"] for case in job["cases"])
        met.is_explaining |= is_edited or bool(job["watch"])
        stuck_seconds = allowance.call_seconds + _PATIENCE_SECONDS
        allowed = {
            "stuckMs": None if met.is_explaining else stuck_seconds * 1000,
            "stepMs": allowance.call_seconds * ms,
            "totalMs": allowance.total_seconds * ms,
            "outputBytes": allowance.output_bytes,
        }
        ended = ask_the_worker("launch", self.process | allowed)
        log, output = ((_EXCHANGE / name).read_bytes() for name in ("log", "output"))
        if not is_edited:  # What an edit of ours needs is no matter.
            met.lacks.update(lacks_in(log), filter(None, [ended["lacks"]]))
        if ended["limit"] == "timeout":
            met.has_hung = True
        elif not met.is_explaining:
            met.add_times(job, ended, allowance.call_seconds)
        ending = Ending(ended["limit"], ended["exitCode"], ended["totalMs"] / ms)
        return Launched(ending, log, output.decode("utf-8", "replace"))

    def close(self) -> None:
        pass
