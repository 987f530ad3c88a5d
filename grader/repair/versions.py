"""An edited program, and how near it has come to being right."""

from typing import NamedTuple

from grader.judge.channels.screen import ScreenDifference
from grader.judge.faults import OF_FORM
from grader.judge.verdicts import Verdict
from grader.repair.trials import has_run_out


class Version(NamedTuple):
    text: str
    changed: int  # lines
    verdicts: list[Verdict]  # on a sample of the cases

    @property
    def fitness(self) -> float:
        return sum(map(nearness, self.verdicts)) / len(self.verdicts)

    @property
    def key_failures(self) -> list[Verdict]:
        """Its smallest failure, which is often a special case, and an ordinary one."""
        failures = [verdict for verdict in self.verdicts if verdict.faults]
        return [*failures[:1], *failures[1:][-1:]]

    def breaks(self, parent: "Version") -> int:
        pairs = zip(parent.verdicts, self.verdicts, strict=False)
        return sum(bool(new.faults and not old.faults) for old, new in pairs)


def nearness(verdict: Verdict) -> float:
    """From 0 to 1. It rises as a crash comes later, then gives way to answers ever more alike."""
    seen, wanted = verdict.observation, verdict.check.accepted[:1]
    if not verdict.faults:
        return 1
    if verdict.has_stopped:
        has_crashed = seen.error and not has_run_out(seen.error.type_name)
        return 0.05 + min(seen.error.line or 0, 400) / 1e4 if seen.error and has_crashed else 0
    if OF_FORM.issuperset(verdict.faults):
        return 0.8
    screen = verdict.difference(ScreenDifference)
    if not wanted or (verdict.run and (verdict.case.steps[1:] or screen)):
        lines_right = screen.line.line_index if screen else verdict.step
        return 0.5 - 0.2 / (1 + lines_right)
    if seen.value == "null" or seen.value[:1].isdigit() != wanted[0][:1].isdigit():
        return 0.15
    return 0.5 if sorted(seen.value) == sorted(wanted[0]) else 0.3
