"""A best-first search: try each edit on a few cases, and go on from those that help most."""

import ast
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from grader.cases import Case, spread
from grader.explain.inquiry import Lead
from grader.judge.verdicts import OF_FORM, Verdict
from grader.kinds.kind import Kind
from grader.mending.dead_lines import made_dead
from grader.mending.proposals import own_edits
from grader.mending.trials import Trials, has_run_out
from grader.results import ProvedRepair
from grader.source.borrowing import Outline, borrowed
from grader.source.changes import Changes, hunks, keeps_half
from grader.source.parsing import parse

MOST_CHANGED = 4
MOST_PROOFS = 3
MOST_LEADS = 12
ROUND = 150  # edits tried in one process
MOST_FOLLOWED = 30  # of those in a round that help
# Gives the cases that a program fails when it is really graded, or None if it gets full marks.
Proof = Callable[[str], Sequence[Case] | None]


class _Version(NamedTuple):
    text: str
    changed: int  # lines
    verdicts: list[Verdict]  # on the sample

    @property
    def fitness(self) -> float:
        return sum(map(_nearness, self.verdicts)) / len(self.verdicts)


def _nearness(verdict: Verdict) -> float:
    """From 0 to 1. It rises as a crash gives way to any answer, and that to one more alike."""
    seen, wanted = verdict.observation, verdict.check.accepted[:1]
    if not verdict.faults:
        return 1
    if verdict.has_stopped:
        error = seen.error
        return (
            0.05 + min(error.line or 0, 400) / 1e4
            if error and not has_run_out(error.type_name)
            else 0
        )
    if OF_FORM.issuperset(verdict.faults):
        return 0.8
    if verdict.run or not wanted:
        lines_right = verdict.difference.line_index if verdict.difference else verdict.step
        return 0.5 - 0.2 / (1 + lines_right)
    if seen.value == "null" or seen.value[:1].isdigit() != wanted[0][:1].isdigit():
        return 0.15
    return 0.5 if sorted(seen.value) == sorted(wanted[0]) else 0.3


class Search:
    def __init__(
        self,
        kind: Kind,
        trials: Trials,
        failing: Sequence[Case],
        passing: Sequence[Case],
        proof: Proof,
    ) -> None:
        """The cases come smallest first."""
        self.kind, self.trials, self.proof = kind, trials, proof
        self.text = trials.program.text
        bad, good = (cases[: max(10, len(cases) * 3 // 4)] for cases in (failing, passing))
        self.sample = [*spread(bad, 6), *spread(good[::-1], 5)]
        self.filter = [*spread(failing, 24), *spread(passing, 24)]
        self.found: ProvedRepair | None = None
        self.most_changed, self.proofs = MOST_CHANGED, MOST_PROOFS
        self._tried, self._behaviours = {self.text}, set[object]()
        self._open: list[_Version] = []
        self._helpful: list[_Version] = []
        statements = parse(self.text)[0]
        working = {each.lineno for each in trials.statements}
        self._untouchable = {ast.dump(each) for each in statements if each.lineno not in working}

    def run(
        self, donors: Sequence[Outline], has_tried_its_own: bool = False
    ) -> ProvedRepair | None:
        trials = self.trials
        start = _Version(self.text, 0, trials.run([self.text], self.sample)[0])
        self._behaviours.add(_behaviour(start))
        version: _Version | None = start
        while version and trials.can_go_on and self.proofs and not self.found:
            failures = [verdict for verdict in version.verdicts if verdict.faults]
            statements = self._statements(version.text) if version.changed else trials.statements
            own = own_edits(self.kind, version.text, statements, _telling(failures))
            lent = _lent(version.text, statements, donors)
            for texts in lent if has_tried_its_own and not version.changed else chain(own, lent):
                for first in range(0, len(texts), ROUND):
                    self._try(version, texts[first : first + ROUND])
                if self.most_changed <= version.changed or not trials.can_go_on:
                    break
            self._open.sort(key=lambda each: each.fitness - 0.04 * each.changed)
            version = self._open.pop() if self._open else None
        return self.found

    def _statements(self, text: str) -> list[ast.stmt]:
        statements = parse(text)[0]
        if not self._untouchable:
            return statements
        return [each for each in statements if ast.dump(each) not in self._untouchable]

    def _try(self, parent: _Version, texts: Sequence[str]) -> None:
        trials, counts = self.trials, {}
        for text in texts:
            if text not in self._tried and trials.can_go_on:
                self._tried.add(text)
                count = Changes(trials.lines, text.split("\n")).count
                if 0 < count <= self.most_changed and trials.patch(text):
                    counts[text] = count
        failures = [verdict for verdict in parent.verdicts if verdict.faults]
        # If the sample shows nothing, only a proof can tell, and few edits get that far.
        first = _telling(failures)
        rows = trials.run(list(counts), [verdict.case for verdict in first])
        gains = {
            text: sum(
                max(0, _nearness(new) - _nearness(old)) for new, old in zip(row, first, strict=True)
            )
            for text, row in zip(counts, rows, strict=True)
        }
        helping = sorted((text for text in counts if gains[text]), key=lambda text: -gains[text])
        passes = [verdict.case for verdict in parent.verdicts if not verdict.faults][:2]
        if len(helping) > 8 and passes:
            broken = {
                t: sum(bool(v.faults) for v in row)
                for t, row in zip(helping, trials.run(helping, passes), strict=True)
            }
            helping = sorted((t for t in helping if broken[t] < 2), key=broken.__getitem__)
        helping = helping[:MOST_FOLLOWED]
        rows = trials.run(helping, self.sample)
        versions = [
            _Version(text, counts[text], row) for text, row in zip(helping, rows, strict=True)
        ]
        for version in sorted(versions, key=lambda each: each.changed):
            if version.fitness == 1:
                version = self._put_to_the_proof(version)
            is_new = _behaviour(version) not in self._behaviours
            if is_new and parent.fitness < version.fitness < 1:
                self._behaviours.add(_behaviour(version))
                self._open += [version] * (version.changed <= self.most_changed)
                self._helpful += [version] * (not parent.changed)

    def _put_to_the_proof(self, version: _Version) -> _Version:
        """Returns it with the verdicts of any further cases that it fails."""
        trials, text = self.trials, version.text
        if version.changed > self.most_changed or not self.proofs or trials.budget < -500:
            return version
        failed = [verdict for verdict in trials.run([text], self.filter)[0] if verdict.faults]
        if not failed:
            text = self._without_needless_edits(text)
            changes = Changes(trials.lines, text.split("\n"))
            dead = made_dead(trials, text, self._statements(text), changes, self.filter)
            count = changes.count + len(dead)
            if count > self.most_changed or not keeps_half(
                self.text, trials.statements, {*changes.replaced, *dead}
            ):
                return version
            self.proofs -= 1
            cases = self.proof(text)
            if cases is None:
                self.found = {"source": text, "lines": sorted({*changes.lines, *dead})}
                self.most_changed = count - 1
                return version
            self.filter += cases[:4]
            failed = [verdict for verdict in trials.run([text], cases[:2])[0] if verdict.faults]
        self.sample += [verdict.case for verdict in failed[:1] if len(self.sample) < 14]
        return version._replace(verdicts=[*version.verdicts, *failed[:2]])

    def _without_needless_edits(self, text: str) -> str:
        trials = self.trials
        while len(parts := hunks(trials.lines, text.split("\n"))) > 1:
            fewer = []
            for spared in parts:
                lines = trials.lines
                for hunk in reversed(parts):
                    lines = lines if hunk is spared else hunk.applied(lines)
                fewer += ["\n".join(lines)] * bool(trials.patch("\n".join(lines)))
            for cases in (self.sample, self.filter):
                rows = zip(fewer, trials.run(fewer, cases), strict=True)
                fewer = [each for each, row in rows if not any(v.faults for v in row)]
            if not fewer:
                break
            text = fewer[0]
        return text

    def leads(self) -> Iterator[Lead]:
        """Edits that mend some failures: the repair's own, one at a time, or else the best."""
        old = self.trials.lines
        if self.found:
            parts = hunks(old, self.found["source"].split("\n"))
            texts = ["\n".join(hunk.applied(old)) for hunk in parts]
        else:
            texts = [
                each.text
                for each in sorted(self._helpful, key=lambda each: (each.changed, -each.fitness))
            ]
        for text in texts[:MOST_LEADS]:
            changes = Changes(old, text.split("\n"))
            if patch := self.trials.patch(text):
                yield Lead(changes.lines[0], changes.described(), patch)


def _lent(
    text: str, statements: Sequence[ast.stmt], donors: Sequence[Outline]
) -> Iterator[list[str]]:
    if donors and (own := Outline(text, statements)).lines:
        yield list(borrowed(own, donors))


def _telling(failures: Sequence[Verdict]) -> list[Verdict]:
    """The smallest, which is often a special case, and an ordinary one."""
    return [*failures[:1], *failures[1:][-1:]]


def _behaviour(version: _Version) -> object:
    return tuple(
        (seen.value, seen.after, seen.printed, seen.output, seen.error and seen.error[:3])
        for seen in (verdict.observation for verdict in version.verdicts)
    )
