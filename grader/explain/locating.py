"""Finds the line at fault: by an edit that mends it, or else by which lines the failures run."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.cases import Case, spread
from grader.explain.inquiry import LINES, Inquiry
from grader.judge.verdicts import Verdict
from grader.run.session import Patch
from grader.source.edits import KINDS, Edit, Editor
from grader.source.line_kinds import lines_of_kind
from grader.source.parsing import compiled

MOST_EDITS = 360
MOST_SOURCE_CHARACTERS = 500_000  # compiled in all, so a long function gets fewer edits
LONGEST_EDITED = 30_000  # characters
ROUND = 60
LEAST_MENDED = 0.2
CONVINCING = 0.45  # the share of failures that an edit must mend to outweigh other clues
_EDITED_STEPS = ("steps", 6000)
_FIRST_KINDS = 5
_EDITED = (ast.FunctionDef, ast.ClassDef, ast.Assign)  # where a file is only loaded


class Location(NamedTuple):
    line: int | None
    is_guess: bool = True
    edit: str | None = None  # for the instructor
    patch: Patch | None = None


class _Mutant(NamedTuple):
    edit: Edit
    patch: Patch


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
        self.failing = spread(_not_huge(failing), 30)
        self.passing = spread(_not_huge(passing), 50)
        self.editor = Editor(inquiry.program.text)
        self.suspicion = self._suspicion()

    def _suspicion(self) -> dict[int, float]:
        """Ochiai's measure: high for a line that failures run and passes do not."""
        failing, passing = [self.example, *spread(self.failing, 9)], spread(self.passing, 14)
        verdicts = self.inquiry.ask([*failing, *passing], LINES)
        runs = [sorted({line for trace in v.traces for line in trace.lines}) for v in verdicts]
        bad = Counter(line for lines in runs[: len(failing)] for line in lines)
        every = Counter(line for lines in runs for line in lines)
        return {line: count / (len(failing) * every[line]) ** 0.5 for line, count in bad.items()}

    def locate(self, look_at: Sequence[str] = (), crash_line: int | None = None) -> Location:
        best: tuple[float, _Mutant] | None = None
        mutants = self._mutants()
        while (best is None or best[0] < 1) and (
            batch := [mutant for _, mutant in zip(range(ROUND), mutants, strict=False)]
        ):
            for share, mutant in self._shares(batch):
                if share >= LEAST_MENDED and (best is None or share > best[0]):
                    best = share, mutant
        suspect = self._suspect(look_at)
        if best and (best[0] >= CONVINCING or not (suspect or crash_line)):
            share, (edit, patch) = best
            before, after = (text.strip() for text in edit.lines(self.editor.text))
            effect = "mends it" if share == 1 else "mends some of these failures"
            change = (
                f"`{before}` to `{after}`" if before != after else f"the indentation of `{before}`"
            )
            return Location(edit.line, share < 1, f"Changing {change} {effect}.", patch)
        if crash_line and not suspect:
            return Location(crash_line, is_guess=False)
        return Location(suspect or self._most_suspicious(self.suspicion))

    def _mutants(self) -> Iterator[_Mutant]:
        program, editor = self.inquiry.program, self.editor
        constants = self.inquiry.kind.constants
        edits = [
            (edit, index, statement)
            for index, statement in enumerate(program.statements)
            if (self.example.runs_script or isinstance(statement, _EDITED))
            and len(program.text) <= LONGEST_EDITED
            for edit in dict.fromkeys(editor.edits(statement, constants))
            if edit.line in self.suspicion
            or isinstance(statement, ast.Assign)
            or edit.kind == "indentation"
        ]

        def promise(entry: tuple[Edit, int, ast.stmt]) -> tuple[int, float, int, int]:
            edit = entry[0]
            rank = KINDS.index(edit.kind)
            tier = 0 if rank < 3 else 1 if rank < _FIRST_KINDS else 2 if edit.kind != "name" else 3
            return tier, -round(self.suspicion.get(edit.line, 0.5), 1), rank, edit.start

        characters = 0
        for edit, index, statement in sorted(edits, key=promise)[:MOST_EDITS]:
            first = min(
                [statement.lineno, *(d.lineno for d in getattr(statement, "decorator_list", ()))]
            )
            start, end = editor.line_starts[first - 1], editor.end(statement)
            text = editor.text[start : edit.start] + edit.replacement + editor.text[edit.end : end]
            characters += len(text)
            if characters > MOST_SOURCE_CHARACTERS:
                return
            try:
                yield _Mutant(
                    edit, (index, index, compiled("\n" * (first - 1) + text, program.flags))
                )
            except (SyntaxError, RecursionError, MemoryError):
                continue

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

    def _shares(self, mutants: list[_Mutant]) -> Iterator[tuple[float, _Mutant]]:
        """For each edit that mends the example and breaks nothing, the share that it mends."""
        for cases in ([self.example], spread(self.passing, 8), self.passing):
            results = self.mended([mutant.patch for mutant in mutants], cases)
            mutants = [mutant for mutant, row in zip(mutants, results, strict=True) if all(row)][
                :24
            ]
        results = self.mended([mutant.patch for mutant in mutants], self.failing)
        for mutant, row in zip(mutants, results, strict=True):
            yield (sum(row) / len(row) if row else 1), mutant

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


def _not_huge(cases: Sequence[Case]) -> Sequence[Case]:
    """Cases come smallest first, and the largest would use up an edited program's steps."""
    return cases[: max(10, len(cases) * 9 // 10)]
