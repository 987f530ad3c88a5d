"""A best-first search: try each edit on a few cases, and go on from those that help most."""

import ast
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from grader.cases import Case, spread
from grader.explain.inquiry import Lead
from grader.explain.locating import suspicion_of
from grader.judge.verdicts import OF_FORM, Verdict
from grader.kinds.kind import Kind
from grader.mending.dead_lines import made_dead
from grader.mending.proposals import own_edits
from grader.mending.trials import Trials, behaviour, has_run_out
from grader.results import ProvedRepair
from grader.source.borrowing import Outline, borrowed
from grader.source.changes import Changes, hunks, keeps_half, span, unreachable
from grader.source.parsing import parse

MOST_CHANGED = 4
MOST_PROOFS = 3
MOST_LEADS = 12
ROUND = 100  # edits tried in one process
MOST_FOLLOWED = 16  # of those in a round that help
# How much less promise a version has for each changed line, broken case and round spent on it.
_A_LINE, _A_BREAK, _A_ROUND = 0.04, 0.15, 0.03
# Gives the cases that a program fails when it is really graded, or None if it gets full marks.
Proof = Callable[[str], Sequence[Case] | None]


class _Version(NamedTuple):
    text: str
    changed: int  # lines
    verdicts: list[Verdict]  # on the sample

    @property
    def fitness(self) -> float:
        return sum(map(_nearness, self.verdicts)) / len(self.verdicts)


class _Branch(NamedTuple):
    promise: float
    version: _Version
    texts: Iterator[str]  # those that lie one edit from it, and are yet to be tried


def _breaks(parent: _Version, child: _Version) -> int:
    pairs = zip(parent.verdicts, child.verdicts, strict=False)
    return sum(bool(new.faults and not old.faults) for old, new in pairs)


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
        self.filter = [*spread(failing, 20), *spread(passing, 16)]
        self.found: ProvedRepair | None = None
        self.most_changed, self.proofs = MOST_CHANGED, MOST_PROOFS
        self.last_chances = 2  # for what has passed the sample when the budget runs out
        self._tried, self._behaviours = {self.text}, set[object]()
        self._open: list[_Branch] = []
        self._donors: Sequence[Outline] = ()
        self._suspicion: dict[int, float] = {}
        self._helpful: list[_Version] = []
        statements = parse(self.text)[0]
        working = {each.lineno for each in trials.statements}
        self._untouchable = {ast.dump(each) for each in statements if each.lineno not in working}

    def run(
        self, donors: Sequence[Outline], has_tried_its_own: bool = False
    ) -> ProvedRepair | None:
        trials = self.trials
        start = _Version(self.text, 0, trials.run([self.text], self.sample, "lines")[0])
        if any("unrun" in verdict.faults for verdict in start.verdicts):  # after a hang
            start = _Version(self.text, 0, trials.run([self.text], self.sample)[0])
        if start.fitness == 1:  # Most of what failed did so only after other cases.
            failed = [v for v in trials.run([self.text], self.filter)[0] if v.faults][:6]
            if not failed:
                return None
            self.sample = [verdict.case for verdict in failed] + self.sample[-5:]
            start = _Version(self.text, 0, failed + start.verdicts[-5:])
        self._suspicion = suspicion_of(start.verdicts, [bool(v.faults) for v in start.verdicts])
        self._behaviours.add(behaviour(start.verdicts))
        self._donors = donors
        self._open = [_Branch(start.fitness, start, self._edits(start, not has_tried_its_own))]
        while self._open and trials.can_go_on and self.proofs:
            self._open.sort(key=lambda branch: branch.promise)
            branch = self._open.pop()
            is_last = self.found is not None  # One more round looks for a smaller repair.
            if branch.version.changed < self.most_changed + (not is_last):
                if self._try(branch.version, branch.texts):
                    self._open.append(branch._replace(promise=branch.promise - _A_ROUND))
                if is_last:
                    break
        return self.found

    def _edits(self, version: _Version, with_its_own: bool = True) -> Iterator[str]:
        statements = self._statements(version.text) if version.changed else self.trials.statements
        own = own_edits(self.kind, version.text, statements, _telling(version), self._suspicion)
        own = own if with_its_own else iter(())
        yield from islice(own, ROUND)
        has_donors = self._donors and (outline := Outline(version.text, statements)).lines
        for pair in zip_longest(own, borrowed(outline, self._donors) if has_donors else ()):
            yield from filter(None, pair)

    def _statements(self, text: str) -> list[ast.stmt]:
        """Those that may be edited."""
        try:
            statements = parse(text)[0]
        except SyntaxError:  # Its patch compiles alone, but not where it stands.
            return []
        if not self._untouchable:
            return statements
        return [each for each in statements if ast.dump(each) not in self._untouchable]

    def _try(self, parent: _Version, texts: Iterator[str]) -> bool:
        """One round. Returns whether there may be more to try."""
        trials, counts = self.trials, dict[str, int]()
        while len(counts) < ROUND and trials.can_go_on and (text := next(texts, None)):
            if text not in self._tried:
                self._tried.add(text)
                count = Changes(trials.lines, text.split("\n")).count
                if 0 < count <= self.most_changed and trials.patch(text):
                    counts[text] = count
        first = _telling(parent)
        rows = trials.run(list(counts), [verdict.case for verdict in first])
        gains = {
            text: sum(
                max(0, _nearness(new) - _nearness(old)) for new, old in zip(row, first, strict=True)
            )
            for text, row in zip(counts, rows, strict=True)
        }
        helping = sorted((text for text in counts if gains[text]), key=lambda text: -gains[text])
        passes = [verdict.case for verdict in parent.verdicts if not verdict.faults][:2]
        if len(helping) > MOST_FOLLOWED and passes:
            broken = {
                t: sum(bool(v.faults) for v in row)
                for t, row in zip(helping, trials.run(helping, passes), strict=True)
            }
            helping = sorted((t for t in helping if broken[t] < 2), key=broken.__getitem__)
        helping = list(islice(filter(self._cuts_nothing_off, helping), MOST_FOLLOWED))
        rows = trials.run(helping, self.sample)
        versions = [
            _Version(text, counts[text], row) for text, row in zip(helping, rows, strict=True)
        ]
        versions.sort(key=lambda each: each.changed)
        while versions:
            version = versions.pop(0)
            if version.fitness == 1:
                version = self._put_to_the_proof(version)
                versions = self._also_tried_on(versions, version.verdicts[len(rows[0]) :])
            is_new = behaviour(version.verdicts) not in self._behaviours
            if is_new and parent.fitness < version.fitness < 1:
                self._behaviours.add(behaviour(version.verdicts))
                promise = (
                    version.fitness
                    - _A_LINE * version.changed
                    - _A_BREAK * _breaks(parent, version)
                )
                self._open.append(_Branch(promise, version, self._edits(version)))
                self._helpful += [version] * (not parent.changed)
        return len(counts) == ROUND

    def _cuts_nothing_off(self, text: str) -> bool:
        """An early `return` mends many a crash, and leads nowhere."""
        old, new = self.trials.lines, text.split("\n")
        if not any("return" in line for line in span(old, new).lines):
            return True
        return len(unreachable(self._statements(text))) <= len(unreachable(self.trials.statements))

    def _also_tried_on(self, versions: list[_Version], failures: list[Verdict]) -> list[_Version]:
        """What has felled one is likely to fell the others that pass the sample."""
        passing = [each.text for each in versions if each.fitness == 1]
        rows = dict(zip(passing, self.trials.run(passing, [v.case for v in failures]), strict=True))
        return [
            each._replace(verdicts=each.verdicts + rows.get(each.text, [])) for each in versions
        ]

    def _put_to_the_proof(self, version: _Version) -> _Version:
        """Returns it with the verdicts of any further cases that it fails."""
        trials, text = self.trials, version.text
        if version.changed > self.most_changed or not (self.proofs and self.last_chances):
            return version
        self.last_chances -= not trials.can_go_on
        if not self._statements(text):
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
            if not (fewer and self._statements(fewer[0])):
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
                yield Lead(
                    changes.lines[0],
                    changes.described(),
                    patch,
                    bool(self.found) and len(texts) == 1,
                )


def _telling(version: _Version) -> list[Verdict]:
    """Its smallest failure, which is often a special case, and an ordinary one."""
    failures = [verdict for verdict in version.verdicts if verdict.faults]
    return [*failures[:1], *failures[1:][-1:]]
