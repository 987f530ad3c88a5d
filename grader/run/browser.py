"""The launcher inside check.html. A job runs in a second interpreter, in the same worker."""

import json
import re
from pathlib import Path
from typing import Any

from grader.cases import Files, Limits
from grader.run.inside.browser import LIBRARIES, SLOWNESS
from grader.run.inside.messages import Job
from grader.run.launcher import Allowance, Ending, Launched, framed
from grader.run.policy import CARRIED_LIBRARIES, Sandbox, Trust, make_policy

SCRATCH = "/tmp/program"
_EXCHANGE = Path("/job")
_LONG_AGO = 10**9  # as the date of a file, so that the harness sees any write to it
_NOTED = re.compile(rb"^#lacks ([\w. ]{1,80})$", re.MULTILINE)
# What Python says only in a browser, where a C integer has 32 bits and many calls do nothing.
_SAID = {
    "system": re.compile(rb"\[Errno (52|138)\]"),
    "integers": re.compile(rb"too large to convert to C (ssize_t|long)\b|an index-sized integer"),
}
# What the jobs have needed, and a browser lacks. Whoever reads this also empties it.
lacking: set[str] = set()


def ask_the_worker(request: str, given: Any) -> Any:
    """kit/templates/page/worker.js answers."""
    with open("/dev/worker", "wb", buffering=0) as worker:
        worker.write(json.dumps([request, given]).encode())
    return json.loads((_EXCHANGE / "reply").read_bytes())


class BrowserLauncher:
    layers: tuple[str, ...] = ()
    scratch = SCRATCH

    def __init__(self, standing: Sandbox | Trust, limits: Limits, preload: tuple[str, ...]) -> None:
        policy = make_policy(standing, limits, SCRATCH, preload)
        policy["packages"] = (f"{LIBRARIES}grader.zip/{CARRIED_LIBRARIES}",)
        self.process = {
            "setup": f"from grader.run.inside.browser import prepare; run = prepare({policy!a})",
            "scratch": SCRATCH,
            "memoryBytes": limits.memory_mb << 20,
            "fileBytes": limits.file_mb << 20,
        }
        ask_the_worker("prepare", self.process)

    def launch(self, job: Job, files: Files, allowance: Allowance) -> Launched:
        dated = [(name, content, _LONG_AGO) for name, content in files]
        (_EXCHANGE / "input").write_bytes(framed((dated, allowance.output_bytes)) + framed(job))
        allowed = {
            "stepMs": allowance.call_seconds * SLOWNESS * 1000,
            "totalMs": allowance.total_seconds * SLOWNESS * 1000,
            "outputBytes": allowance.output_bytes,
        }
        ended = ask_the_worker("launch", self.process | allowed)
        channel, output = ((_EXCHANGE / name).read_bytes() for name in ("channel", "output"))
        lacking.update(filter(None, [ended["lacks"]]), map(bytes.decode, _NOTED.findall(channel)))
        lacking.update(what for what, words in _SAID.items() if words.search(channel))
        ending = Ending(ended["limit"], ended["exitCode"], ended["ms"] / 1000 / SLOWNESS)
        return Launched(ending, channel, output.decode("utf-8", "replace"))

    def close(self) -> None:
        pass
