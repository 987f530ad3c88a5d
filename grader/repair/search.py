"""A best-first search: try each edit on a few cases, and go on from those that help most."""

import ast
from collections.abc import Iterator, Sequence
from itertools import count, filterfalse, islice, zip_longest
from typing import NamedTuple

from grader.cases import Case, spread
from grader.inquiry import Lead
from grader.judge.verdicts import Verdict
from grader.repair.borrowing import TokenizedProgram, borrowed
from grader.repair.ingredients import Ingredients, ingredients_of
from grader.repair.locating import suspicion_of
from grader.repair.proposals import Proposal, own_edits
from grader.repair.proving import Grading, Prover
from grader.repair.trials import Trials, behaviour
from grader.repair.versions import Version, nearness, size_of
from grader.source.changes import Changes, hunks, span, working
from grader.source.statements import DEFINITIONS
from grader.source.syntax_fixes import indent_of
from grader.suite.kind import Kind

MOST_LEADS = 12
ROUND = 100  # edits tried in one process
OWN_FIRST = 100  # edits, before any line is borrowed
LAST_ROUNDS = 2
MOST_FOLLOWED = 12  # of those in a round that help
MOST_SAMPLED = 14  # cases
# How much less promise a version has for each changed line, broken case and round spent on it.
_A_LINE, _A_BREAK, _A_ROUND = 0.04, 0.15, 0.03


class _Branch(NamedTuple):
    promise: float
    version: Version
    failure: Verdict  # that an edit has to help with
    edited: Iterator[Version]  # those that lie one edit from it, and are yet to be tried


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
        self.kind, self.trials, self.text = kind, trials, trials.text
        bad, good = (cases[: max(10, len(cases) * 3 // 4)] for cases in (failing, passing))
        self.sample = [*spread(bad, 6), *spread(good[::-1], 5)]
        self.prover = Prover(trials, [*spread(failing, 16), *spread(passing, 12)], grading)
        self._tried, self._behaviours = {self.text}, set[object]()
        self._open: list[_Branch] = []
        self._donors: Sequence[TokenizedProgram] = ()
        self._ingredients, self._borrows_only = Ingredients(), False
        self._suspicion: dict[int, float] = {}
        self._helpful: list[Version] = []  # those that lie one edit from the student's

    def run(self, donors: Sequence[TokenizedProgram], has_tried_its_own: bool) -> None:
        """What it finds is the prover's."""
        start, prover = self._start(), self.prover
        self._suspicion = suspicion_of(start.verdicts, [bool(v.faults) for v in start.verdicts])
        self._behaviours.add(behaviour(start.verdicts))
        self._donors = donors
        self._ingredients = ingredients_of([node for donor in donors for node in donor.nodes])
        self._borrows_only = has_tried_its_own
        self._branch_from(start, start.fitness)
        last_rounds, rounds = LAST_ROUNDS, count()
        while self._open and self.trials.can_go_on and prover.gradings and last_rounds:
            # Most programs have one mistake, so the student's own takes every other round.
            is_its_turn = next(rounds) % 2 and not has_tried_its_own
            self._open.sort(key=lambda b: (is_its_turn and not b.version.changed, b.promise))
            branch, found = self._open.pop(), prover.found
            # Once there is a repair, only a smaller one is sought, or one at the cause.
            if found and branch.version.changed + (not found.makes_up) >= found.changed:
                continue
            last_rounds -= bool(found)
            batch = list(islice(branch.edited, ROUND))
            self._follow(branch.version, self._helping(branch, batch))
            if len(batch) == ROUND:
                self._open.append(branch._replace(promise=branch.promise - _A_ROUND))

    def _branch_from(self, version: Version, promise: float) -> None:
        if failure := version.key_failure:
            self._open.append(_Branch(promise, version, failure, self._edits(version, failure)))

    def _start(self) -> Version:
        verdicts = self.trials.run([self.text], self.sample, "lines")[0]
        if any("unrun" in verdict.faults for verdict in verdicts):  # after a hang
            verdicts = self.trials.run([self.text], self.sample)[0]
        if not any(verdict.faults for verdict in verdicts):  # They failed only after other cases.
            verdicts = self.prover.failures(self.text, self.prover.cases)[:6] + verdicts[-5:]
            self.sample = [verdict.case for verdict in verdicts]
        return Version(self.text, 0, verdicts)

    def _edits(self, parent: Version, failure: Verdict) -> Iterator[Version]:
        """New programs that compile, and that change a line which the failure has run."""
        trials, old = self.trials, parent.text.split("\n")
        statements = trials.editable(parent.text) if parent.changed else trials.statements
        replay = trials.replayed(parent.text, failure.case)
        unrun = _lines_not_run(statements, replay)
        for text, makes_up, is_rare in self._proposals(parent, statements, replay):
            if not trials.can_go_on:
                return
            new = text.split("\n")
            if text not in self._tried and not unrun.issuperset(_lines_touched(old, new)):
                self._tried.add(text)
                changed = Changes(trials.lines, new).count
                if 0 < changed <= self.prover.most_changed and trials.patch(text):
                    rare_edits = parent.rare_edits + is_rare
                    yield Version(text, changed, [], parent.makes_up or makes_up, 0, rare_edits)

    def _proposals(
        self, parent: Version, statements: Sequence[ast.stmt], replay: Verdict
    ) -> Iterator[Proposal]:
        own: Iterator[Proposal] = iter(())
        if parent.changed or not self._borrows_only:
            suspicion = {} if parent.changed else self._suspicion
            own = own_edits(
                self.kind, parent.text, statements, replay, suspicion, self._ingredients
            )
        yield from islice(own, OWN_FIRST)
        has_donors = self._donors and (outline := TokenizedProgram(parent.text, statements)).lines
        lent = map(Proposal, borrowed(outline, self._donors) if has_donors else ())
        for pair in zip_longest(own, lent):
            yield from filter(None, pair)

    def _helping(self, branch: _Branch, batch: Sequence[Version]) -> list[Version]:
        """The few that do most for the branch's failure, once tried on the sample."""
        trials, parent = self.trials, branch.version
        versions = {version.text: version for version in batch}
        rows = zip(versions, trials.run(list(versions), [branch.failure.case]), strict=True)
        near, before = {text: nearness(row[0]) for text, row in rows}, nearness(branch.failure)
        texts = sorted((text for text in near if near[text] > before), key=lambda t: -near[t])
        passes = [verdict.case for verdict in parent.verdicts if not verdict.faults][:2]
        if len(texts) > MOST_FOLLOWED and passes:
            tried = zip(texts, trials.run(texts, passes), strict=True)
            broken = {text: sum(bool(verdict.faults) for verdict in row) for text, row in tried}
            texts = sorted((text for text in texts if broken[text] < 2), key=broken.__getitem__)
        # An early `return` mends many a crash, and leads nowhere.
        texts = list(islice(filterfalse(trials.cuts_lines_off, texts), MOST_FOLLOWED))
        ranked = []
        for text, row in zip(texts, trials.run(texts, self.sample), strict=True):
            changes = Changes(trials.lines, text.split("\n"))
            version = versions[text]._replace(verdicts=row, size=size_of(changes))
            ranked.append((version.rank, changes.lines, version))  # A cause precedes its effects.
        return [version for *_, version in sorted(ranked, key=lambda each: each[:2])]

    def _follow(self, parent: Version, versions: list[Version]) -> None:
        while versions:
            version = versions.pop(0)
            if version.fitness == 1:
                failed = self.prover.try_to_prove(version)[:2]
                version = version._replace(verdicts=version.verdicts + failed)
                versions = self._also_tried_on(versions, [verdict.case for verdict in failed])
            does = behaviour(version.verdicts)
            if does not in self._behaviours and parent.fitness < version.fitness < 1:
                self._behaviours.add(does)
                cost = _A_LINE * version.changed + _A_BREAK * version.breaks(parent)
                self._branch_from(version, version.fitness - cost)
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
            parts = hunks(old, found.text.split("\n"))
            texts = ["\n".join(hunk.applied(old)) for hunk in parts]
        else:
            texts = [v.text for v in sorted(self._helpful, key=lambda v: (v.changed, -v.fitness))]
        is_proved = bool(found) and len(texts) == 1
        for text in texts[:MOST_LEADS]:
            changes = Changes(old, text.split("\n"))
            if patch := self.trials.patch(text):
                yield Lead(
                    self.trials.first_place + changes.lines[0],
                    changes.described(),
                    patch,
                    is_proved,
                )


def _lines_not_run(statements: Sequence[ast.stmt], verdict: Verdict) -> set[int]:
    """The first lines of statements. What runs only as a file loads is not watched."""
    functions = (node for node in working(statements) if isinstance(node, ast.FunctionDef))
    watched = statements if verdict.case.runs_script else [s for f in functions for s in f.body]
    lines = {s.lineno for s in working(watched) if not isinstance(s, DEFINITIONS)}
    return lines - verdict.lines_run if verdict.traces else set()


def _lines_touched(old: Sequence[str], new: Sequence[str]) -> range:
    """With their neighbours, unless one line just takes the place of another."""
    start, end, lines = span(old, new)
    if end - start == len(lines) == 1 and indent_of(old[start]) == indent_of(lines[0]):
        return range(start + 1, end + 1)
    return range(start, end + 2)
