"""How a file is run under pytest, and how its tests are judged."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from grader.cases import Case, Check
from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.intake.records import Source, Wanted
from grader.judge.channels import conduct
from grader.judge.channels.base import CannotTell
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.kinds.base import WholeKind
from grader.kinds.building import Builder
from grader.kinds.tested.outcomes import FAILS, WEAK_TESTS
from grader.run.inside.loader import module_file
from grader.run.observations import Observation
from grader.run.program import Program
from grader.source.imports import PYTEST_MODULES, preloadable
from grader.source.reach import Roots, reached_statements
from grader.source.statements import DEFINITIONS, calls, is_exit, reads_input
from grader.source.usage import globals_used, reached
from grader.source.wrappers import as_imported
from grader.suite.kind import Reading

_KEPT = (*DEFINITIONS, ast.Import, ast.ImportFrom)
_CODING_LINE = re.compile(r"\A((?:.*\n)?[ \t]*#.*)coding[:=]")


class _JudgeOfTests(Judge):
    def step(self, case: Case, check: Check, seen: Observation, number: int = 0) -> Verdict:
        if check.accepted == FAILS:  # Tests that stop on a wrong module in any way have caught it.
            return Verdict(check.item, case, check, seen, () if seen.stop else (WEAK_TESTS,))
        verdict = super().step(case, check, seen, number)
        if seen.score:  # Some of a test's points are as open to doubt as all of them.
            for doubt in conduct.compare(self.step_run(case, check, seen, number)):
                if isinstance(doubt, CannotTell):
                    return verdict._replace(cannot_tell=doubt.reason)
        return verdict


@dataclass(frozen=True)
class Tested(WholeKind):
    """The instructor's tests import the student's file from the folder, as they would anywhere."""

    also_runs: bool = False  # whether the tests run the file as a script
    folder: str = ""  # in which they look for the student's files, with its last "/"
    hidden_whole: tuple[str, ...] = ()  # the files whose visible tests have had to be hidden too

    judge = _JudgeOfTests
    libraries = ("pytest",)
    verified_by: ClassVar[tuple[str, ...]] = (
        "own_reference",
        "samples",
        "empty_answers",
        "mutants",
    )
    cost_of_a_case = 4
    first_answer = "the test had finished"

    def findings(self, inquiry: Inquiry, verdicts: Sequence[Verdict]) -> list[Finding]:
        from grader.kinds.tested.explaining import instructors_tests

        return instructors_tests(inquiry, [v for v in verdicts if {*v.faults} - {"unrun"}])

    def roots(self, statements: Sequence[ast.stmt]) -> Roots:
        return Roots(self.names, has_top_level=self.also_runs)

    @property
    def remarks(self) -> tuple[str, ...]:
        return tuple(
            f"All of {name} is hidden, since its visible tests cannot run without what may belong "
            'to hidden ones. Move those to another file, and list shared data under "supplied".'
            for name in self.hidden_whole
        )

    def cheap_cases(self, cases: Sequence[Case]) -> list[Case]:
        """A test that the reference does not wholly pass says nothing about an edit."""
        return [c for c in cases if not (c.marking and c.marking.is_beyond_the_reference)]

    def cases_to_shorten(self, cases: Sequence[Case]) -> list[Case]:
        """Their one file is the tests, and no input."""
        return []

    def readings(self, source: Source) -> Iterator[Reading]:
        builder = Builder(self, source, skips_broken_cells=True)
        yield Reading(self._program(builder, builder.text), builder.notes)
        yield from self._without_prompts(builder)

    def _program(self, builder: Builder, text: str) -> Program:
        builder.part("quiet", builder.statements, tolerant=False)
        program = builder.program((), (), tolerant=False)
        # A conftest.py of the student's could change what a test means.
        modules = {name: code for name, code in builder.source.modules if name != "conftest"}
        own = {module_file(name, modules): code for name, code in modules.items()}
        files = {
            self.folder + name: _CODING_LINE.sub(r"\1", code).encode("utf-8", "replace")
            for name, code in (own | {self.file_name: text}).items()
        }
        stand_ins = program.modules.keys() - builder.modules.keys()
        return program._replace(
            file_name=self.folder + self.file_name,
            files=tuple((dict(program.files) | files | dict(self.supplied)).items()),
            modules={name: program.modules[name] for name in stand_ins},
            preload=preloadable({*program.imports, *self.imports, *PYTEST_MODULES}, True),
            imports=program.imports | {"pytest"},
            is_self_contained=False,
            only_defines=False,
            alias="",
        )

    def _without_prompts(self, builder: Builder) -> Iterator[Reading]:
        """A file that asks for input, prints or exits as it loads can spoil every test."""
        imported = as_imported(builder.statements)
        needed = reached_statements(imported, self.roots(imported)._replace(has_top_level=False))
        left_out = [s for s in imported if not (s in needed or isinstance(s, _KEPT))]
        first = next((s for s in left_out if _interacts(s, builder.statements)), None)
        if first is None:
            return
        lines = builder.text.split("\n")
        for s in left_out:
            blank = [" " * s.col_offset + "pass", *[""] * ((s.end_lineno or 0) - s.lineno)]
            lines[s.lineno - 1 : s.end_lineno] = blank
        advice = Finding(
            "exception",
            "Importing your file runs your program",
            "pytest imports your file, and that runs this line, which gets in the tests' way.",
            'Put the lines that run your program under `if __name__ == "__main__":`.',
            line=first.lineno,
        )
        edits = builder.edits("Left this out", left_out, kept=False)
        program = self._program(builder, "\n".join(lines))
        yield Reading(program, builder.notes, edits=edits, advice=advice)


def _interacts(statement: ast.stmt, statements: Sequence[ast.stmt]) -> bool:
    return (
        is_exit(statement)
        or reads_input(statement)
        or calls(statement, "main")
        or not {"input", "print"}.isdisjoint(reached(globals_used(statement), statements))
    )


@dataclass(frozen=True)
class StudentTests(Tested):
    """The student's file is run by pytest, once beside each version of a module."""

    module: str = ""

    is_secret: bool = False  # whether students must not see the module

    verified_by = ("model_tests", "empty_answers")
    when_nothing_counts = "Your tests earn points only once they pass on a right module."

    def counted(self, passed: int, total: int) -> str:
        return f"Your tests caught {passed:,} of {total:,} wrong version{'s' * (total != 1)}"

    def handouts(self, reference: str) -> dict[str, bytes]:
        module = {} if self.is_secret else {f"{self.module}.py": reference.encode()}
        return module | super().handouts(reference)

    def findings(self, inquiry: Inquiry, verdicts: Sequence[Verdict]) -> list[Finding]:
        from grader.kinds.tested.explaining import students_tests

        faulty = [verdict for verdict in verdicts if verdict.faults]
        return list(students_tests(inquiry, faulty, self.module, self.is_secret))

    def cheap_cases(self, cases: Sequence[Case]) -> list[Case]:
        """Each is a whole run of pytest, and what weak tests lack is no edit of their lines."""
        return []

    def wanted(self, problem_id: str) -> Wanted:
        wanted = super().wanted(problem_id)
        return wanted._replace(description=f"{self.file_name} (with tests for {self.module}.py)")

    def readings(self, source: Source) -> Iterator[Reading]:
        others = tuple((name, text) for name, text in source.modules if name != self.module)
        return super().readings(source._replace(modules=others))

    def roots(self, statements: Sequence[ast.stmt]) -> Roots:
        """pytest finds each test by itself."""
        return Roots([s.name for s in statements if isinstance(s, DEFINITIONS)], has_top_level=True)
