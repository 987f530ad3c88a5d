"""Decides whether a program that has passed a few cases is a repair, and keeps the best one."""

from collections.abc import Callable, Sequence

from grader.cases import Case
from grader.judge.verdicts import Verdict
from grader.repair.own_work import OwnWork, drops_a_result
from grader.repair.trials import Trials
from grader.repair.versions import Version
from grader.source.changes import Changes, hunks, keeps_half

MOST_CHANGED, MOST_SURE = 4, 3  # lines
MOST_GRADINGS = 3
LAST_CHANCES = 2  # for what has passed the sample as the budget runs out
# Gives the cases that a program fails when it is really graded, or None if it gets full marks.
Grading = Callable[[str], Sequence[Case] | None]


class Prover:
    def __init__(self, trials: Trials, cases: Sequence[Case], grading: Grading) -> None:
        """A program has to pass `cases` before it is worth a grading."""
        self.trials, self.cases, self.grading = trials, list(cases), grading
        self.found: Version | None = None
        self.lines: list[int] = []  # that it changes, or makes dead
        self.is_sure = False  # that its lines are where the mistake is
        self.most_changed = MOST_CHANGED
        self.gradings, self.last_chances = MOST_GRADINGS, LAST_CHANCES

    def failures(self, text: str, cases: Sequence[Case]) -> list[Verdict]:
        return [verdict for verdict in self.trials.run([text], cases)[0] if verdict.faults]

    def try_to_prove(self, version: Version) -> list[Verdict]:
        """Returns any failures that came to light."""
        trials, text = self.trials, version.text
        if self.found and version.rank >= self.found.rank:
            return self._note_a_rival(version, self.found)
        is_wanted = version.changed <= self.most_changed and self.gradings and self.last_chances
        statements = trials.editable(text) if is_wanted else []
        if not statements or drops_a_result(trials.statements, statements):
            return []
        self.last_chances -= not trials.can_go_on
        verdicts = trials.run([text], self.cases, "lines")[0]
        if failed := [verdict for verdict in verdicts if verdict.faults]:
            return failed
        if (text := self._without_needless_edits(text)) != version.text:
            verdicts = trials.run([text], self.cases, "lines")[0]
        work = OwnWork(trials, text, self.cases)
        changes, dead = work.changes, work.lines_made_dead(verdicts)
        if dead is None:
            return []
        changed, lost = changes.count + len(dead), {*changes.lost, *dead}
        version = version._replace(text=text, changed=changed)
        if changed > self.most_changed or not keeps_half(trials.text, trials.statements, lost):
            return []
        if self.found and version.rank >= self.found.rank:
            return []
        self.gradings -= 1
        if (cases := self.grading(text)) is not None:
            self.cases += cases[:4]
            return self.failures(text, cases[:2])
        # One that rewrites so much, or leaves lines with nothing to do, may have gone round it.
        self.found, self.is_sure = version, not (version.makes_up or dead or changed > MOST_SURE)
        self.lines, self.most_changed = sorted({*changes.lines, *dead}), changed
        return []

    def _note_a_rival(self, version: Version, found: Version) -> list[Verdict]:
        """An edit that is as plain, and lies elsewhere, leaves it open where the mistake is."""
        lines = Changes(self.trials.lines, version.text.split("\n")).lines
        is_elsewhere = all(abs(line - own) > 1 for line in lines for own in self.lines)
        if not self.is_sure or version.rank > found.rank or not is_elsewhere:
            return []
        failed = self.failures(version.text, self.cases)
        self.is_sure = bool(failed)
        return failed

    def _without_needless_edits(self, text: str) -> str:
        trials = self.trials
        while len(parts := hunks(trials.lines, text.split("\n"))) > 1:
            fewer = []
            for spared in parts:
                lines = trials.lines
                for hunk in reversed(parts):
                    lines = lines if hunk is spared else hunk.applied(lines)
                fewer.append("\n".join(lines))
            fewer = trials.passing([each for each in fewer if trials.patch(each)], self.cases)
            if not (fewer and trials.editable(fewer[0])):
                break
            text = fewer[0]
        return text
