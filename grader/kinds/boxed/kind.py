"""A boxed script: the starter's first box reads the input, and its last calls a function.

Named cases run the whole script. A generated call is a faster way to ask the same question: the
boxes' variables are set to suit it, and the code between the boxes runs before it.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader.cases import Case, Check, script_case
from grader.findings import Finding
from grader.intake.records import Source
from grader.kinds.boxed.judging import BoxedJudge
from grader.kinds.building import Builder
from grader.kinds.function import Function, ways_to_load
from grader.run.program import Part, Program, Role, Unit
from grader.source.boxes import BoxEdit, BoxFinder, Edition, Sections, constants_of
from grader.source.fingerprints import without_bare_text
from grader.source.parsing import compiled, parse
from grader.source.statements import DEFINITIONS, bound_names, changes, is_exit, reads_input
from grader.source.usage import globals_used, reached
from grader.source.wrappers import unwrapped
from grader.suite.kind import Reading, Render, SecondOpinion


@dataclass(frozen=True)
class BoxedScript(Function):
    head: str = ""
    tail: str = ""
    editions: tuple[Edition, ...] = ()  # the starter's own is first
    variables: tuple[tuple[str, str], ...] = ()  # (name, an expression over the parameters)
    penalty: Fraction = Fraction(0)

    judge = BoxedJudge
    only_prints_arguments = True
    first_answer = "it printed anything"
    generated_start = "refreshed"  # Each stands for a run of its own.

    def cheap_cases(self, cases: Sequence[Case]) -> list[Case]:
        return [case for case in cases if not case.runs_script] or list(cases)

    def lines_of_the_course(self, text: str) -> set[int]:
        sections = BoxFinder(without_bare_text(parse(text)[0]), self.editions).sections()
        boxes = sections.head + sections.tail if sections else []
        return {line for s in boxes for line in range(s.lineno, (s.end_lineno or 0) + 1)}

    def readings(self, source: Source) -> Iterator[Reading]:
        builder = Builder(self, source, skips_broken_cells=True)
        finder, main_line = BoxFinder(builder.statements, self.editions), None
        sections = finder.sections()
        if sections is None:  # The boxes may lie inside something, along with the function.
            statements, main_line = unwrapped(builder.statements, self.function)
            finder = BoxFinder(statements, self.editions)
            sections = None if main_line else finder.sections()
        if sections is None:
            yield from self._with_edited_boxes(builder, finder, main_line)
            yield from self._renamed(builder)
            return
        program = self._as_written(builder, sections)
        yield Reading(program, builder.notes)
        yield from builder.without_stray_imports(program)
        yield from builder.without_a_last_question(program)
        yield from self._moved_up(builder, sections)
        yield from self._without_own_input(builder, sections)
        yield from self._renamed(builder)

    def _with_edited_boxes(
        self, builder: Builder, finder: BoxFinder, main_line: int | None
    ) -> Iterator[Reading]:
        own, edit = finder.without_boxes(self.head, self.function)
        if main_line and not edit.absent:
            edit = edit._replace(line=main_line)
        notes = (*builder.notes, self._edit_note(edit)) if own else builder.notes
        for statements, _ in ways_to_load(own, self.function):
            program = self._in_official_boxes(builder, statements)
            yield Reading(program, notes, self.penalty, names_its_errors=False)

    def _as_written(self, builder: Builder, sections: Sections) -> Program:
        above, between, below = (builder.part("own", s, tolerant=False) for s in sections[::2])
        # An exit ends the script, and the named cases say whether it had answered by then.
        exits = {number for statement, number in builder.own.items() if is_exit(statement)}
        first, second = (
            Part("quiet", tuple(unit for unit in part.units if unit.number not in exits))
            for part in (above, between)
        )
        head, tail = _box("answer", sections.head), _box("calls", sections.tail)
        script = (above, head, between, tail, below)
        boxes = sections.head + sections.tail
        return builder.program((first, self._binding(), second), script, False, boxes)

    def _in_official_boxes(self, builder: Builder, statements: list[ast.stmt]) -> Program:
        """Any statement may fail here: it could be what is left of an edited box."""
        own = builder.part("quiet", statements, tolerant=True)
        head, tail = ast.parse(self.head).body, ast.parse(self.tail).body
        script = (_box("answer", head), own, _box("calls", tail))
        return builder.program((self._binding(), own), script, True, head + tail)

    def _binding(self) -> Part:
        constants = "\n".join(f"{name} = {value!r}" for name, value in self.constants.items())
        entries = ", ".join(f"{name!r}: ({expression})" for name, expression in self.variables)
        variables = f"lambda {', '.join(self.parameters)}: {{{entries}}}"
        codes = (compiled(variables, 0, "<box>", "eval"), compiled(constants, file="<box>"))
        return Part("bind", tuple(map(Unit, codes)))

    def _edit_note(self, edit: BoxEdit) -> Finding:
        state = "The boxes are absent" if edit.absent else "A box has been changed"
        cost = f"{float(self.penalty):g} of the points" if self.penalty else "nothing"
        message = (
            f"{state}, so your function was graded inside the official boxes. That costs {cost}."
        )
        return Finding(
            "box_edited", state, message, costs_points=bool(self.penalty), line=edit.line
        )

    def _moved_up(self, builder: Builder, sections: Sections) -> Iterator[Reading]:
        """The last box calls the function before any line below it has run."""
        needed = reached({self.function}, [*sections.above, *sections.between, *sections.below])
        movable = (*DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assign)
        late = [s for s in sections.below if isinstance(s, movable) and bound_names(s) & needed]
        if late:
            name = min(bound_names(late[0]) & needed)
            advice = Finding(
                "below_the_box",
                "Your code stands below the last box",
                f"Python runs a file from the top, so the last box has finished before this line "
                f"defines {name}.",
                "Move it up between the two boxes, in the place of any earlier version.",
                line=late[0].lineno,
            )
            rest = [statement for statement in sections.below if statement not in late]
            moved = self._as_written(
                builder, sections._replace(between=sections.between + late, below=rest)
            )
            edits = builder.edits("Moved this above the last box", late, kept=True)
            yield Reading(moved, builder.notes, edits=edits, advice=advice)

    def _without_own_input(self, builder: Builder, sections: Sections) -> Iterator[Reading]:
        own = sections.above + sections.between
        if asking := list(filter(reads_input, own)):
            advice = Finding(
                "exception",
                "Your own code reads the input",
                "All of the input is meant for the first box, so with this line the script fails.",
                "Remove the line. Your function is given all that it needs.",
                line=asking[0].lineno,
            )
            program = self._in_official_boxes(builder, [s for s in own if s not in asking])
            edits = builder.edits("Left this out", asking, kept=False)
            yield Reading(
                program, builder.notes, edits=edits, advice=advice, names_its_errors=False
            )

    def second_opinions(self, program: Program, render: Render) -> Iterator[SecondOpinion]:
        """Where a direct call and the whole script disagree, the script decides."""

        def as_script(case: Case, call: Check) -> Case:
            return script_case(self.input_for(call, render) or "", case.item)

        if render:
            yield SecondOpinion(program, as_script, decides=True)

    def may_fail_elsewhere(self, program: Program) -> bool:
        """Whether its top-level code does more with the boxes' variables than a call shows."""
        variables = {name for name, _ in self.variables}
        early = {unit.number for part in program.load for unit in part.units}
        for unit in (unit for part in program.script if part.role == "own" for unit in part.units):
            statement = program.statements[unit.number]
            if isinstance(statement, DEFINITIONS):
                continue
            names = reached(globals_used(statement), program.statements)
            functions = (n.func for n in ast.walk(statement) if isinstance(n, ast.Call))
            only_derives = (
                isinstance(statement, ast.Assign)
                and not changes(statement, variables)
                and all(getattr(each, "id", "") in ("len", "range") for each in functions)
            )
            is_shown = only_derives and unit.number in early
            if not (is_shown or variables.isdisjoint(names)):
                return True
        return False

    def input_for(self, call: Check, render: Render) -> str | None:
        return str(render(*call.args)) if render else None

    def variables_holding(self, parameter: str) -> tuple[str, ...]:
        return tuple(name for name, expression in self.variables if expression == parameter)

    @property
    def constants(self) -> Mapping[str, object]:
        return constants_of(self.head)

    @property
    def remarks(self) -> tuple[str, ...]:
        head, tail = self.editions[0]
        return (f"Its boxes' fingerprint: {' '.join([*head, '|', *tail])}",)


def _box(role: Role, statements: list[ast.stmt]) -> Part:
    return Part(role, (Unit(compiled(statements, file="<box>")),))
