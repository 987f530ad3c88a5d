"""An edited program, and how near it has come to being right."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from grader.judge.channels.screen import ScreenDifference
from grader.judge.faults import OF_FORM
from grader.judge.verdicts import Verdict
from grader.repair.borrowing import tokens_of
from grader.repair.trials import has_run_out
from grader.source.changes import Changes

_BY_ONE = re.compile(r"([+-]) *1\b(?!\.)")


class Version(NamedTuple):
    text: str
    changed: int  # lines
    verdicts: list[Verdict]  # on a sample of the cases
    makes_up: bool = False  # as a proposal has it
    size: float = 0  # of its edits, in tokens
    rare_edits: int = 0

    @property
    def rank(self) -> tuple[int, bool, float]:
        """Of two repairs, the lower is the likelier to be at the cause."""
        return self.changed, self.makes_up, self.size + self.rare_edits

    @property
    def fitness(self) -> float:
        return sum(map(nearness, self.verdicts)) / len(self.verdicts)

    @property
    def key_failure(self) -> Verdict | None:
        """An ordinary one. The smallest is often a special case, which any edit may mend."""
        failures = [verdict for verdict in self.verdicts if verdict.faults]
        return failures[len(failures) // 2] if failures else None

    def breaks(self, parent: "Version") -> int:
        pairs = zip(parent.verdicts, self.verdicts, strict=False)
        return sum(bool(new.faults and not old.faults) for old, new in pairs)


def nearness(verdict: Verdict) -> float:
    """From 0 to 1. It rises as a crash comes later, then gives way to answers ever more alike."""
    seen, wanted = verdict.observation, verdict.check.accepted[:1]
    if not verdict.faults:
        return 1
    if verdict.has_stopped:
        if seen.stop == "failed_test" and seen.error and not seen.error.line:
            return 0.3  # The program gave an answer, and the test refused it.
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


def _as_one_token(found: re.Match[str]) -> str:
    return " one_more " if found[1] == "+" else " one_less "


def size_of(changes: Changes) -> float:
    """A token that is only taken out counts half, since it leaves a simpler program.

    To be off by one is the commonest of mistakes, so `+ 1` and `- 1` count as one token.
    """
    size = 0.0
    for start, end, lines in changes.hunks:
        old, new = (
            [t for line in each for t in tokens_of(_BY_ONE.sub(_as_one_token, line))]
            for each in (changes.old[start:end], lines)
        )
        opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if new in ([], ["pass"]):  # This is plainer than to keep a line that does nothing.
            size += 1.5 * (end - start)
            continue
        size += sum(max(d - c, (b - a) / 2) for tag, a, b, c, d in opcodes if tag != "equal") or 1
    return size
