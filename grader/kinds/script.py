"""A script: it runs as written, from top to bottom, and its output is its answer."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from grader.cases import Case
from grader.intake.records import Source
from grader.kinds.base import WholeKind
from grader.kinds.building import Builder
from grader.run.program import Program, Unit
from grader.source.parsing import compiled
from grader.source.reach import Roots
from grader.suite.kind import Reading
from grader.values import shown

_SHOW = "getattr(__import__('sys').modules.get('matplotlib.pyplot'), 'show', int)()"


@dataclass(frozen=True)
class Script(WholeKind):
    reads_to_the_end: bool = False  # whether the end of the input is for the program to handle

    def roots(self, statements: Sequence[ast.stmt]) -> Roots:
        return Roots(self.names, has_top_level=True)

    def readings(self, source: Source) -> Iterator[Reading]:
        builder = Builder(self, source, skips_broken_cells=False)
        whole = builder.part("answer", builder.statements, tolerant=False)
        program = builder.program((), [whole], tolerant=False)
        yield Reading(program, builder.notes)
        if source.cells and self.draws_charts:
            yield Reading(_showing_after_each_cell(program, source), builder.notes)
        yield from builder.without_stray_imports(program)
        if not self.reads_to_the_end:
            yield from builder.without_a_last_question(program)

    def constant_answers(self, cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
        for output, _ in Counter(case.checks[-1].output for case in cases).most_common():
            yield f"Always printing {shown(output, 60)}", f"print({output!r})\n"


def _showing_after_each_cell(program: Program, notebook: Source) -> Program:
    """Jupyter shows a cell's charts as the cell ends, so the next cell starts a new one."""
    *prelude, own = program.script
    show, units = Unit(compiled(_SHOW, file="<box>")), list[Unit]()
    for _, cell in groupby(
        own.units, lambda unit: notebook.cells[program.statements[unit.number].lineno - 1][0]
    ):
        units += (*cell, show)
    return program._replace(script=(*prelude, own._replace(units=tuple(units))))
