"""Guesses the line at fault: by an edit that helps, or else by which lines the failures run."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from grader.cases import Case, spread
from grader.inquiry import LINES, Inquiry, Lead
from grader.judge.verdicts import Verdict
from grader.run.session import Patch, Watch
from grader.source.line_kinds import lines_of_kind

LEAST_MENDED = 0.2
CONVINCING = 0.45  # the share of failures that an edit must mend to outweigh other clues
LEAST_AVOIDED = 0.25  # the share of passes that must not run a line, for it to be suspect
_EDITED_STEPS = Watch("steps", 6000)


class Location(NamedTuple):
    line: int | None
    is_guess: bool = True
    lead: Lead | None = None
    share: float = 0  # of a sample of the failures, that the lead mends


class Locator:
    """`is_mended` says whether an edited program's verdict is free of the fault being sought."""

    def __init__(
        self,
        inquiry: Inquiry,
        example: Case,
        failing: Sequence[Case],
        passing: Sequence[Case],
        is_mended: Callable[[Verdict], bool],
    ) -> None:
        self.inquiry, self.example, self.is_mended = inquiry, example, is_mended
        self.failing = spread(_not_huge(failing), 20)
        self.passing = spread(_not_huge(passing), 24)

    @cached_property
    def suspicion(self) -> dict[int, float]:
        failing, passing = self._traced
        return suspicion_of([*failing, *passing], [True] * len(failing) + [False] * len(passing))

    @cached_property
    def _traced(self) -> tuple[list[Verdict], list[Verdict]]:
        failing, passing = [self.example, *spread(self.failing, 9)], spread(self.passing, 14)
        verdicts = self.inquiry.ask([*failing, *passing], LINES)
        return verdicts[: len(failing)], verdicts[len(failing) :]

    def _distinctive_lines(self) -> set[int]:
        """Those that the example runs, and many a pass does not. Others tell nothing."""
        (example, *_), passing = self._traced
        avoided = Counter(line for each in passing for line in example.lines_run - each.lines_run)
        return {line for line, count in avoided.items() if count >= LEAST_AVOIDED * len(passing)}

    def locate(self, look_at: Sequence[str] = (), crash_line: int | None = None) -> Location:
        share, lead = max(self._shares(), key=lambda pair: pair[0], default=(0.0, None))
        suspect = None if share >= CONVINCING else self._suspect(look_at)
        if lead and share >= (CONVINCING if suspect or crash_line else LEAST_MENDED):
            return Location(lead.line, lead.line != crash_line, lead, share)
        if crash_line and not suspect:
            return Location(crash_line, is_guess=False)
        return Location(suspect or self._most_suspicious(self._distinctive_lines()))

    def mended(self, patches: Sequence[Patch], cases: Sequence[Case]) -> list[list[bool]]:
        each = [patch for patch in patches for _ in cases]
        asked = iter(self.inquiry.ask([*cases] * len(patches), _EDITED_STEPS, each))
        verdicts = [[next(asked) for _ in cases] for _ in patches]
        return [
            [
                (not v.has_stopped or v.observation.stop == "exception") and self.is_mended(v)
                for v in row
            ]
            for row in verdicts
        ]

    def _shares(self) -> Iterator[tuple[float, Lead]]:
        """For each lead that mends the example and breaks nothing, the share that it mends."""
        leads = self.inquiry.leads
        if leads and leads[0].is_proved:
            yield 1, leads[0]
            return
        for cases in ([self.example], self.passing):
            results = self.mended([lead.patch for lead in leads], cases)
            leads = [lead for lead, row in zip(leads, results, strict=True) if all(row)]
        results = self.mended([lead.patch for lead in leads], self.failing)
        for lead, row in zip(leads, results, strict=True):
            yield (sum(row) / len(row) if row else 1), lead

    def _suspect(self, look_at: Sequence[str]) -> int | None:
        statements = self.inquiry.program.statements
        constants = {
            line
            for statement in statements
            if isinstance(statement, ast.Assign)
            for line in range(statement.lineno, (statement.end_lineno or 0) + 1)
        }
        for kind in look_at:
            lines = set(lines_of_kind(statements, kind))
            if kind != "try":  # A handler is suspect for the very reason that it did not run.
                lines &= self.suspicion.keys() | constants
            if lines:
                return self._most_suspicious(lines)
        return None

    def _most_suspicious(self, lines: Iterable[int]) -> int | None:
        return max(lines, key=lambda n: (round(self.suspicion.get(n, 1), 1), -n), default=None)


def suspicion_of(verdicts: Sequence[Verdict], has_failed: Sequence[bool]) -> dict[int, float]:
    """Ochiai's measure: high for a line that failures run and passes do not."""
    runs = [sorted(verdict.lines_run) for verdict in verdicts]
    bad = Counter(line for lines in compress(runs, has_failed) for line in lines)
    every = Counter(line for lines in runs for line in lines)
    return {line: count / (sum(has_failed) * every[line]) ** 0.5 for line, count in bad.items()}


def _not_huge(cases: Sequence[Case]) -> Sequence[Case]:
    """Cases come smallest first, and the largest would use up an edited program's steps."""
    return cases[: max(10, len(cases) * 9 // 10)]
