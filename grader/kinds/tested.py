"""The two kinds that run under pytest: the instructor's tests, and the student's own."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.findings import Finding
from grader.intake.records import Source, Wanted
from grader.kinds.building import Builder
from grader.kinds.kind import Kind, Reading
from grader.run.program import Program
from grader.source.imports import PYTEST_MODULES, preloadable
from grader.source.reach import reached_statements
from grader.source.statements import DEFINITIONS, calls, is_exit, reads_input
from grader.source.usage import globals_used, reached
from grader.source.wrappers import as_imported

_KEPT = (*DEFINITIONS, ast.Import, ast.ImportFrom)
_CODING_LINE = re.compile(r"\A((?:.*\n)?[ \t]*#.*)coding[:=]")


@dataclass(frozen=True)
class Tested(Kind):
    """The instructor's tests import the student's file from the folder, as they would anywhere."""

    imports: tuple[str, ...] = ()  # of the tests
    folder: str = ""  # in which they look for the student's files, with its last "/"

    libraries = ("pytest",)
    first_answer = "the test had finished"

    def readings(self, source: Source) -> Iterator[Reading]:
        builder = Builder(self, source, skips_broken_cells=True)
        yield Reading(self._program(builder, builder.text), builder.notes)
        yield from self._without_prompts(builder)

    def _program(self, builder: Builder, text: str) -> Program:
        builder.part("quiet", builder.statements, tolerant=False)
        program = builder.program((), (), tolerant=False)
        # A conftest.py of the student's could change what a test means.
        own = {f"{name}.py": code for name, code in builder.source.modules if name != "conftest"}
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
        needed = reached_statements(imported, self.graded_names(imported), runs_script=False)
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
        repairs = builder.repairs("Left this out", left_out, kept=False)
        program = self._program(builder, "\n".join(lines))
        yield Reading(program, builder.notes, repairs=repairs, advice=advice)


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

    runs_whole_file = True

    def wanted(self, problem_id: str) -> Wanted:
        wanted = super().wanted(problem_id)
        return wanted._replace(description=f"{self.file_name} (with tests for {self.module}.py)")

    def readings(self, source: Source) -> Iterator[Reading]:
        others = tuple((name, text) for name, text in source.modules if name != self.module)
        return super().readings(source._replace(modules=others))

    def graded_names(self, statements: Sequence[ast.stmt]) -> tuple[str, ...]:
        """pytest finds each test by itself."""
        return tuple(s.name for s in statements if isinstance(s, DEFINITIONS))
