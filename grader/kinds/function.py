"""A function: its file loads as written, and then each case is a call."""

import ast
import builtins
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from grader.assignment.spec import CaseSpec
from grader.cases import Case, Check, Start, call_case
from grader.findings import Finding
from grader.intake.records import Source, Wanted
from grader.kinds.building import Builder, without
from grader.kinds.kind import Drawn, Kind, Reading, Render, SecondOpinion
from grader.run.program import Program
from grader.source.statements import DEFINITIONS, bound_names, calls
from grader.source.usage import globals_used, reached, sets_up
from grader.source.wrappers import as_imported, as_run, unwrapped
from grader.values import pack, shown, untag


@dataclass(frozen=True)
class Function(Kind):
    free_unless_graded = frozenset({"unchanged", "output"})
    first_answer = "it gave an answer"
    # Generated calls follow one another, so that state kept between them shows.
    generated_start: ClassVar[Start] = "as_left"

    @property
    def input_advice(self) -> str:
        given = ", ".join(self.parameters)
        return f" Your function does not need to ask: each of {given} is already a parameter."

    def wanted(self, problem_id: str) -> Wanted:
        description = f"{self.file_name} (with {self.function})"
        return Wanted(problem_id, self.function, self.file_name, description)

    def readings(self, source: Source) -> Iterator[Reading]:
        builder = Builder(self, source, skips_broken_cells=True)
        inside, main_line = unwrapped(builder.statements, self.function)
        ways = [] if main_line else list(ways_to_load(builder.statements, self.function))
        ways += [way for way in ways_to_load(inside, self.function) if way not in ways]
        for statements, is_whole in ways:
            load = [builder.part("quiet", statements, tolerant=True)]
            program = builder.program(load, (), tolerant=True)
            yield Reading(program, builder.notes, names_its_errors=is_whole)
            yield from self._with_built_ins_kept(builder, program)

    def _with_built_ins_kept(self, builder: Builder, program: Program) -> Iterator[Reading]:
        """`sum = 0` below a function takes `sum` from it, and running the file does not show it."""
        needed = reached({self.function}, program.statements) & vars(builtins).keys()
        variables = (s for s in program.statements if isinstance(s, ast.Assign | ast.For))
        if taking := [statement for statement in variables if bound_names(statement) & needed]:
            name = min(bound_names(taking[0]) & needed)
            advice = Finding(
                "exception",
                f"A variable takes the name {name}",
                f"After this line, {name} is your variable and no longer Python's own {name}, "
                f"which {self.function} needs. So calls after it go wrong.",
                "Give the variable another name.",
                line=taking[0].lineno,
            )
            repairs = builder.repairs("Left this out", taking, kept=False)
            yield Reading(without(program, taking), builder.notes, repairs=repairs, advice=advice)

    def named_case(self, spec: CaseSpec) -> Case:
        return call_case(self.function, pack(spec.args or []), spec.item, "clean")

    def generated_cases(self, drawn: Drawn, render: Render) -> list[Case]:
        items: dict[bytes, str] = {}
        for item, args in drawn:
            items.setdefault(pack(args), item)
        return [
            call_case(self.function, packed, items[packed], self.generated_start)
            for packed in sorted(items, key=lambda packed: (len(packed), packed))
        ]

    def without_repeats(self, generated: Sequence[Case], named: Sequence[Case]) -> list[Case]:
        hidden = {call.packed for case in named if case.hidden for call in case.calls}
        return [case for case in generated if case.steps[0].packed not in hidden]

    def second_opinions(self, program: Program, render: Render) -> Iterator[SecondOpinion]:
        """A call that is right when it is the only one shows kept state, and not wrong logic."""

        def alone(case: Case, call: Check) -> Case:
            return case._replace(start="reloaded")

        if tests := [s for s in program.statements if self._only_tests(s, program.statements)]:
            yield SecondOpinion(without(program, tests), alone, decides=False)
        yield SecondOpinion(program, alone, decides=False)

    def _only_tests(self, statement: ast.stmt, statements: Sequence[ast.stmt]) -> bool:
        return (
            not isinstance(statement, DEFINITIONS)
            and self.function in reached(globals_used(statement), statements)
            and not sets_up(statement, statements, self.function)
        )

    def starter(self, title: str) -> str:
        return f"def {self.function}({', '.join(self.parameters)}):\n    pass\n"

    def constant_answers(self, cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
        answers = (call.accepted[0] for case in cases for call in case.calls if not call.exits)
        for answer, _ in Counter(answers).most_common():
            text = f"def {self.function}(*_):\n    return {untag(answer)!r}\n"
            yield f"Always returning {shown(untag(answer), 60)}", text


def ways_to_load(
    statements: Sequence[ast.stmt], function: str
) -> Iterator[tuple[list[ast.stmt], bool]]:
    """Each with whether it is whole. A function that works imported, or else run, is right."""
    imported, run = as_imported(statements), as_run(statements)
    for each in [imported] if imported == run else [imported, run]:
        yield each, True
        # `total = total([1, 2])` tries the function out, and shows the student a right answer.
        kept = [s for s in each if not (function in bound_names(s) and calls(s, function))]
        if kept != each:
            yield kept, False
