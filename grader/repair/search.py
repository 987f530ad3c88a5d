"""A best-first search: try each edit on a few cases, and go on from those that help most."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice, zip_longest
from typing import NamedTuple

from grader.cases import Case, spread
from grader.inquiry import Lead
from grader.judge.verdicts import Verdict
from grader.repair.borrowing import TokenizedProgram, borrowed
from grader.repair.locating import suspicion_of
from grader.repair.proposals import own_edits
from grader.repair.proving import Grading, Prover
from grader.repair.trials import Trials, behaviour
from grader.repair.versions import Version, nearness
from grader.results import ProvedRepair
from grader.source.changes import Changes, hunks
from grader.suite.kind import Kind

MOST_LEADS = 12
ROUND = 100  # edits tried in one process
MOST_FOLLOWED = 16  # of those in a round that help
MOST_SAMPLED = 14  # cases
# How much less promise a version has for each changed line, broken case and round spent on it.
_A_LINE, _A_BREAK, _A_ROUND = 0.04, 0.15, 0.03


class _Branch(NamedTuple):
    promise: float
    version: Version
    texts: Iterator[str]  # those that lie one edit from it, and are yet to be tried


class Search:
    def __init__(
        self,
        kind: Kind,
        trials: Trials,
        failing: Sequence[Case],
        passing: Sequence[Case],
        grading: Grading,
    ) -> None:
        """The cases come smallest first."""
        self.kind, self.trials, self.text = kind, trials, trials.program.text
        bad, good = (cases[: max(10, len(cases) * 3 // 4)] for cases in (failing, passing))
        self.sample = [*spread(bad, 6), *spread(good[::-1], 5)]
        self.prover = Prover(trials, [*spread(failing, 20), *spread(passing, 16)], grading)
        self._tried, self._behaviours = {self.text}, set[object]()
        self._open: list[_Branch] = []
        self._donors: Sequence[TokenizedProgram] = ()
        self._suspicion: dict[int, float] = {}
        self._helpful: list[Version] = []  # those that lie one edit from the student's

    def run(
        self, donors: Sequence[TokenizedProgram], has_tried_its_own: bool
    ) -> ProvedRepair | None:
        start, prover = self._start(), self.prover
        self._suspicion = suspicion_of(start.verdicts, [bool(v.faults) for v in start.verdicts])
        self._behaviours.add(behaviour(start.verdicts))
        self._donors = donors
        if start.key_failures:
            self._open = [_Branch(start.fitness, start, self._edits(start, not has_tried_its_own))]
        while self._open and self.trials.can_go_on and prover.gradings:
            self._open.sort(key=lambda branch: branch.promise)
            branch = self._open.pop()
            is_last = prover.found is not None  # One more round looks for a smaller repair.
            if branch.version.changed < prover.most_changed + (not is_last):
                counts = self._next_round(branch.texts)
                self._follow(branch.version, self._helping(branch.version, counts))
                if is_last:
                    break
                if len(counts) == ROUND:
                    self._open.append(branch._replace(promise=branch.promise - _A_ROUND))
        return prover.found

    def _start(self) -> Version:
        verdicts = self.trials.run([self.text], self.sample, "lines")[0]
        if any("unrun" in verdict.faults for verdict in verdicts):  # after a hang
            verdicts = self.trials.run([self.text], self.sample)[0]
        if not any(verdict.faults for verdict in verdicts):  # They failed only after other cases.
            verdicts = self.prover.failures(self.text, self.prover.cases)[:6] + verdicts[-5:]
            self.sample = [verdict.case for verdict in verdicts]
        return Version(self.text, 0, verdicts)

    def _edits(self, version: Version, with_its_own: bool = True) -> Iterator[str]:
        text = version.text
        statements = self.trials.editable(text) if version.changed else self.trials.statements
        own: Iterator[str] = iter(())
        if with_its_own:
            own = own_edits(self.kind, text, statements, version.key_failures, self._suspicion)
        yield from islice(own, ROUND)
        has_donors = self._donors and (outline := TokenizedProgram(text, statements)).lines
        for pair in zip_longest(own, borrowed(outline, self._donors) if has_donors else ()):
            yield from filter(None, pair)

    def _next_round(self, texts: Iterator[str]) -> dict[str, int]:
        """New programs that compile, each with how many lines it changes."""
        trials, counts = self.trials, dict[str, int]()
        while len(counts) < ROUND and trials.can_go_on and (text := next(texts, None)):
            if text not in self._tried:
                self._tried.add(text)
                count = Changes(trials.lines, text.split("\n")).count
                if 0 < count <= self.prover.most_changed and trials.patch(text):
                    counts[text] = count
        return counts

    def _helping(self, parent: Version, counts: dict[str, int]) -> list[Version]:
        """The few that do most for the parent's key failures, once tried on the sample."""
        trials, failures = self.trials, parent.key_failures
        rows = trials.run(list(counts), [verdict.case for verdict in failures])
        gains = {text: _gain(failures, row) for text, row in zip(counts, rows, strict=True)}
        texts = sorted(filter(gains.get, counts), key=lambda text: -gains[text])
        passes = [verdict.case for verdict in parent.verdicts if not verdict.faults][:2]
        if len(texts) > MOST_FOLLOWED and passes:
            tried = zip(texts, trials.run(texts, passes), strict=True)
            broken = {text: sum(bool(verdict.faults) for verdict in row) for text, row in tried}
            texts = sorted((text for text in texts if broken[text] < 2), key=broken.__getitem__)
        # An early `return` mends many a crash, and leads nowhere.
        texts = list(islice(filterfalse(trials.cuts_lines_off, texts), MOST_FOLLOWED))
        tried = zip(texts, trials.run(texts, self.sample), strict=True)
        # Taking a line out is a plainer repair than keeping it in a form that does nothing.
        versions = (Version(text, counts[text], row) for text, row in tried)
        return sorted(versions, key=lambda v: (v.changed, -v.text.count("pass")))

    def _follow(self, parent: Version, versions: list[Version]) -> None:
        while versions:
            version = versions.pop(0)
            if version.fitness == 1:
                failed = self.prover.try_to_prove(version.text, version.changed)[:2]
                version = version._replace(verdicts=version.verdicts + failed)
                versions = self._also_tried_on(versions, [verdict.case for verdict in failed])
            does = behaviour(version.verdicts)
            if does not in self._behaviours and parent.fitness < version.fitness < 1:
                self._behaviours.add(does)
                cost = _A_LINE * version.changed + _A_BREAK * version.breaks(parent)
                self._open.append(_Branch(version.fitness - cost, version, self._edits(version)))
                self._helpful += [version] * (not parent.changed)

    def _also_tried_on(self, versions: list[Version], cases: list[Case]) -> list[Version]:
        """Runs the edits that pass the sample on cases that another failed, as they may too."""
        self.sample = (self.sample + cases[:1])[:MOST_SAMPLED]
        passing = [each.text for each in versions if each.fitness == 1]
        rows = dict(zip(passing, self.trials.run(passing, cases), strict=True))
        return [v._replace(verdicts=v.verdicts + rows.get(v.text, [])) for v in versions]

    def leads(self) -> Iterator[Lead]:
        """Edits that mend some failures: the repair's own, one at a time, or else the best."""
        old, found = self.trials.lines, self.prover.found
        if found:
            parts = hunks(old, found["source"].split("\n"))
            texts = ["\n".join(hunk.applied(old)) for hunk in parts]
        else:
            texts = [v.text for v in sorted(self._helpful, key=lambda v: (v.changed, -v.fitness))]
        is_proved = bool(found) and len(texts) == 1
        for text in texts[:MOST_LEADS]:
            changes = Changes(old, text.split("\n"))
            if patch := self.trials.patch(text):
                yield Lead(changes.lines[0], changes.described(), patch, is_proved)


def _gain(before: Sequence[Verdict], after: Sequence[Verdict]) -> float:
    return sum(max(0, nearness(b) - nearness(a)) for a, b in zip(before, after, strict=True))
