"""Decides whether a program that has passed a few cases is a repair, and keeps the best one."""

from collections.abc import Callable, Sequence

from grader.cases import Case
from grader.judge.verdicts import Verdict
from grader.repair.dead_lines import made_dead
from grader.repair.trials import Trials
from grader.results import ProvedRepair
from grader.source.changes import Changes, hunks, keeps_half

MOST_CHANGED = 4
MOST_GRADINGS = 3
LAST_CHANCES = 2  # for what has passed the sample as the budget runs out
# Gives the cases that a program fails when it is really graded, or None if it gets full marks.
Grading = Callable[[str], Sequence[Case] | None]


class Prover:
    def __init__(self, trials: Trials, cases: Sequence[Case], grading: Grading) -> None:
        """A program has to pass `cases` before it is worth a grading."""
        self.trials, self.cases, self.grading = trials, list(cases), grading
        self.found: ProvedRepair | None = None
        self.most_changed = MOST_CHANGED
        self.gradings, self.last_chances = MOST_GRADINGS, LAST_CHANCES

    def failures(self, text: str, cases: Sequence[Case]) -> list[Verdict]:
        return [verdict for verdict in self.trials.run([text], cases)[0] if verdict.faults]

    def try_to_prove(self, text: str, changed: int) -> list[Verdict]:
        """Returns any failures that came to light."""
        trials = self.trials
        is_wanted = changed <= self.most_changed and self.gradings and self.last_chances
        if not (is_wanted and trials.editable(text)):
            return []
        self.last_chances -= not trials.can_go_on
        if failed := self.failures(text, self.cases):
            return failed
        text = self._without_needless_edits(text)
        changes = Changes(trials.lines, text.split("\n"))
        dead = made_dead(trials, text, trials.editable(text), changes, self.cases)
        changed, lost = changes.count + len(dead), {*changes.replaced, *dead}
        if changed > self.most_changed or not keeps_half(
            trials.program.text, trials.statements, lost
        ):
            return []
        self.gradings -= 1
        if (cases := self.grading(text)) is not None:
            self.cases += cases[:4]
            return self.failures(text, cases[:2])
        self.found = {"source": text, "lines": sorted({*changes.lines, *dead})}
        self.most_changed = changed - 1
        return []

    def _without_needless_edits(self, text: str) -> str:
        trials = self.trials
        while len(parts := hunks(trials.lines, text.split("\n"))) > 1:
            fewer = []
            for spared in parts:
                lines = trials.lines
                for hunk in reversed(parts):
                    lines = lines if hunk is spared else hunk.applied(lines)
                fewer.append("\n".join(lines))
            fewer = [each for each in fewer if trials.patch(each)]
            rows = zip(fewer, trials.run(fewer, self.cases), strict=True)
            fewer = [each for each, row in rows if not any(verdict.faults for verdict in row)]
            if not (fewer and trials.editable(fewer[0])):
                break
            text = fewer[0]
        return text
