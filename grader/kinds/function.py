"""Functions or classes: their file loads as written, and then a case is a call or some steps."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.cases import Case, Check
from grader.findings import Finding
from grader.intake.records import Source
from grader.kinds.base import WholeKind
from grader.kinds.building import MOST_TRIED, Builder
from grader.run.program import Program, without
from grader.source.reach import Roots, reached_statements
from grader.source.statements import DEFINITIONS, bound_names, calls
from grader.source.usage import globals_used, reached, sets_up
from grader.source.wrappers import as_imported, as_run, unwrapped
from grader.suite.kind import Reading, Render, SecondOpinion
from grader.values import shown, untag


@dataclass(frozen=True)
class Function(WholeKind):
    other_functions: tuple[str, ...] = ()  # that the assignment has for other purposes

    also_runs: bool = False  # whether some cases run its file as a script
    first_answer = "it gave an answer"

    def input_advice(self, parameters: Sequence[str]) -> str:
        given = "each of " * (len(parameters) > 1) + ", ".join(parameters)
        return f" Your function does not need to ask: {given} is already a parameter." * bool(given)

    def roots(self, statements: Sequence[ast.stmt]) -> Roots:
        return Roots(self.names, has_top_level=self.also_runs)

    def readings(self, source: Source) -> Iterator[Reading]:
        builder = Builder(self, source, skips_broken_cells=True)
        inside, main_line = unwrapped(builder.statements, self.function)
        ways = [] if main_line else list(ways_to_load(builder.statements, self.function))
        ways += [way for way in ways_to_load(inside, self.function) if way not in ways]
        for statements, is_whole in ways:
            load = [builder.part("quiet", statements, tolerant=True)]
            whole = builder.statements
            script = [builder.part("answer", whole, tolerant=False)] if self.also_runs else []
            program = builder.program(load, script, tolerant=True)
            yield Reading(program, builder.notes, names_its_errors=is_whole)
            if builder.own_name:  # It may work only when it is run, and so loaded twice.
                yield Reading(program._replace(alias=""), builder.notes, names_its_errors=is_whole)
            yield from self._with_built_ins_kept(builder, program)
            if self.names != (self.function,) or not program.is_self_contained:
                yield from self._without_own_tests(builder, program)
        yield from self._renamed(builder)

    def _renamed(self, builder: Builder) -> Iterator[Reading]:
        """The answer may be there under another name, and its 0 would then be a lost mark."""
        missing = set(self.names).difference(*map(bound_names, builder.statements))
        if len(missing) != 1:
            return
        wanted = missing.pop()
        taken = {"main", *self.other_functions, *reached(self.names, builder.statements)}
        spare = [
            s for s in builder.statements if isinstance(s, DEFINITIONS) and s.name not in taken
        ]
        if wanted == self.function:
            count = len(self.parameters)
            spare = [
                s for s in spare if isinstance(s, ast.FunctionDef) and len(s.args.args) == count
            ]
        for other in spare[-MOST_TRIED:]:
            text = renamed(builder.text, other, wanted)
            advice = Finding(
                "missing_function",
                f"{wanted} is missing",
                f"Your file does not define {wanted}. It defines {other.name}.",
                f"If that is your answer, call it {wanted}, with the same capitals.",
                line=other.lineno,
            )
            edits = builder.rewriting(f"Renamed it to {wanted}", text)
            reading = next(self.readings(builder.source._replace(text=text)))
            yield reading._replace(edits=edits, advice=advice)

    def _without_own_tests(self, builder: Builder, program: Program) -> Iterator[Reading]:
        """They can leave their objects in a class's count, or their lines in a file."""
        needed = reached_statements(program.statements, Roots(self.names, has_top_level=False))
        if tests := [
            s for s in program.statements if not (s in needed or isinstance(s, DEFINITIONS))
        ]:
            yield Reading(without(program, tests)._replace(script=program.script), builder.notes)

    def _with_built_ins_kept(self, builder: Builder, program: Program) -> Iterator[Reading]:
        """`sum = 0` below a function takes `sum` from it, and running the file does not show it."""
        needed = reached(self.names, program.statements) & vars(builtins).keys()
        variables = (s for s in program.statements if isinstance(s, ast.Assign | ast.For))
        if taking := [statement for statement in variables if bound_names(statement) & needed]:
            name = min(bound_names(taking[0]) & needed)
            advice = Finding(
                "exception",
                f"A variable takes the name {name}",
                f"After this line, {name} is your variable and no longer Python's own {name}, "
                f"which {self.function or 'your code'} needs. So calls after it go wrong.",
                "Give the variable another name.",
                line=taking[0].lineno,
            )
            edits = builder.edits("Left this out", taking, kept=False)
            yield Reading(without(program, taking), builder.notes, edits=edits, advice=advice)

    def second_opinions(self, program: Program, render: Render) -> Iterator[SecondOpinion]:
        """A call that is right when it is the only one shows kept state, and not wrong logic."""

        def alone(case: Case, call: Check) -> Case:
            return case._replace(start="reloaded")

        if tests := [s for s in program.statements if self._only_tests(s, program.statements)]:
            yield SecondOpinion(without(program, tests), alone, decides=False)
        yield SecondOpinion(program, alone, decides=False)

    def _only_tests(self, statement: ast.stmt, statements: Sequence[ast.stmt]) -> bool:
        return (
            not isinstance(statement, (*DEFINITIONS, ast.Delete))
            and self.function in reached(globals_used(statement), statements)
            and not sets_up(statement, statements, [self.function])
        )

    def constant_answers(self, cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
        answers = (call.accepted[0] for case in cases for call in case.calls if call.returns)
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


def renamed(text: str, definition: ast.stmt, name: str) -> str:
    """The text with another name for this function or class, wherever it is defined or used."""
    (old,) = bound_names(definition)
    lines = [line.encode("utf-8", "replace") for line in text.split("\n")]
    uses = (n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Name) and n.id == old)
    heading = re.search(rb"(def|class)\s+", lines[definition.lineno - 1])
    places = [(node.lineno, node.col_offset) for node in uses]
    for number, column in sorted([*places, (definition.lineno, heading.end() if heading else 0)])[
        ::-1
    ]:
        start, rest = lines[number - 1][:column], lines[number - 1][column:]
        lines[number - 1] = start + rest.replace(old.encode(), name.encode(), 1)
    return b"\n".join(lines).decode()
