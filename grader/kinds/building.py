"""What every kind does to turn a student's files into a program."""

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import PurePosixPath

from grader.cases import output_lines
from grader.findings import Finding, note
from grader.intake.records import Source
from grader.results import LineEdit
from grader.run.program import Part, Program, Role, Unit, without
from grader.source import jupyter
from grader.source.cells import without_broken_cells
from grader.source.containedness import is_self_contained, only_defines
from grader.source.fingerprints import without_bare_text
from grader.source.imports import (
    imported,
    preloadable,
    unused_imports,
    works_somewhere,
)
from grader.source.newer_python import has_early_annotation
from grader.source.outline import outline
from grader.source.parsing import LAZY_ANNOTATIONS, compiled, parse
from grader.source.statements import nodes_in
from grader.source.usage import pause_lines
from grader.suite.kind import Kind, Reading
from grader.text import text_of

MOST_TRIED = 4  # of the lines that one sort of repair might be for


class Builder:
    """Raises SyntaxError if the file does not compile."""

    def __init__(self, kind: Kind, source: Source, skips_broken_cells: bool) -> None:
        self.kind, self.source, self.text = kind, source, source.text
        self.notes: tuple[Finding, ...] = ()
        if skips_broken_cells and source.cells:
            self.text, lines = without_broken_cells(source.text, source.cells, kind.function)
            message = "This cell does not compile, so it was skipped, as Jupyter would skip it."
            self.notes = tuple(note("notebook", "A cell was skipped", message, n) for n in lines)
        self.modules, self.files = dict(source.modules), dict(source.files)
        self._take_supplied_files()
        self.own_name = self._name_for_its_helpers()
        for name in list(self.modules):
            packages = accumulate(name.split("."), "{}.{}".format)
            self.modules |= {package: "" for package in packages if package not in self.modules}
        whole, self.flags = _parsed(self.text)
        self.statements = whole[:1] + without_bare_text(whole[1:])
        self.is_from_notebook = bool(source.cells) or jupyter.is_exported(self.text, whole)
        self.own: dict[ast.stmt, int] = {}  # the next program's statements, with their numbers

    def _take_supplied_files(self) -> None:
        for name, content in self.kind.supplied:
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            is_module = name.endswith(".py")
            own = self.modules.get(module) if is_module else self.files.get(name)
            if own is not None and _lines(own) != _lines(content):
                message = f"Your {name} differs from the course's, so the course's was used."
                self.notes += (note("file", "A supplied file was changed", message),)
            self.files[name] = content
            if is_module:
                self.modules[module] = text_of(content)

    def _name_for_its_helpers(self) -> str:
        """The name by which a helper imports the program itself, if one does."""
        files = (self.source.file_name, self.kind.file_name)
        names = {PurePosixPath(file).stem for file in files} - sys.stdlib_module_names
        for _, text in self.source.modules:
            for name in sorted(outline(text).imports & names - self.modules.keys()):
                self.modules[name] = self.text  # A script is then run a second time, as in Python.
                return name
        return ""

    def unused_imports(self, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
        return unused_imports(statements, self.text, self.modules)

    def part(self, role: Role, statements: Sequence[ast.stmt], tolerant: bool) -> Part:
        """Even where all must run, an editor's stray import need not work on this machine."""
        unused = [] if tolerant else self.unused_imports(statements)
        units = (
            Unit(
                compiled([s], self.flags),
                self.own.setdefault(s, len(self.own)),
                "anything" if tolerant or (s in unused and works_somewhere(s)) else "",
            )
            for s in statements
        )
        return Part(role, tuple(units))

    def program(
        self,
        load: Iterable[Part],
        script: Iterable[Part],
        tolerant: bool,
        boxes: Sequence[ast.stmt] = (),
    ) -> Program:
        """Of the parts that have been made since the last program."""
        own, self.own = tuple(self.own), {}
        modules: dict[str, tuple[Unit, ...] | str] = {}
        statements = [*boxes, *parse(self.kind.prelude)[0]]
        for name, text in self.modules.items():
            try:
                body, flags = _parsed(text)
            except SyntaxError:
                modules[name] = text
                continue
            statements += body
            modules[name] = tuple(
                Unit(compiled([s], flags, f"<module {name}>"), n, "habits" if tolerant else "")
                for n, s in enumerate(body)
            )
        own_nodes = nodes_in(own)
        nodes = own_nodes + nodes_in(statements)
        imports = imported(nodes) - modules.keys()
        files = tuple(self.files.items())
        if any(isinstance(node, ast.Name) and node.id == "__file__" for node in own_nodes):
            files += ((self.kind.file_name, self.text.encode("utf-8", "replace")),)
        prelude: tuple[Part, ...] = ()
        is_contained = is_self_contained(nodes, modules)
        if self.is_from_notebook:
            modules = {**jupyter.STAND_IN_MODULES, **modules}
            prelude = (Part("quiet", (Unit(compiled(jupyter.SUPPLIED_NAMES, file="<box>")),)),)
        if self.kind.prelude:
            prelude += (Part("quiet", (Unit(compiled(self.kind.prelude, file="<box>")),)),)
        alias = self.kind.file_name.removesuffix(".py")
        is_free = alias not in {*sys.stdlib_module_names, *imports, *modules}
        attributes = (node.attr for node in nodes if isinstance(node, ast.Attribute))
        libraries = {*imports, *self.kind.imports}
        return Program(
            text=self.text,
            statements=own,
            load=prelude + tuple(part for part in load if part.units),
            script=prelude + tuple(part for part in script if part.units or part.role != "own"),
            file_name=self.kind.file_name,
            function=self.kind.function,
            names=self.kind.names,
            settable=self.kind.settable,
            alias=self.own_name or alias * is_free,
            today=self.kind.today,
            helpers=tuple(m for m in self.source.modules if m[1] is self.modules[m[0]]),
            modules=modules,
            files=files,
            left_behind=self.source.left_behind,
            imports=imports,
            preload=preloadable(libraries, not is_contained, attributes),
            watches_figures=self.kind.draws_charts,
            is_self_contained=is_contained,
            only_defines=is_contained and not (modules or self.kind.prelude) and only_defines(own),
            pause_lines=pause_lines(own_nodes),
            flags=self.flags,
        )

    def edits(
        self, what: str, statements: Iterable[ast.stmt | ast.expr], kept: bool
    ) -> tuple[LineEdit, ...]:
        lines = self.text.split("\n")
        return tuple(
            {
                "line": s.lineno,
                "what": what,
                "before": lines[s.lineno - 1],
                "after": lines[s.lineno - 1] if kept else "",
                "last_line": None,
            }
            for s in statements
        )

    def rewriting(self, what: str, text: str) -> tuple[LineEdit, ...]:
        """For a text that has as many lines."""
        pairs = enumerate(zip(self.text.split("\n"), text.split("\n"), strict=True), 1)
        return tuple(
            {"line": number, "what": what, "before": old, "after": new, "last_line": None}
            for number, (old, new) in pairs
            if old != new
        )

    def without_stray_imports(self, program: Program) -> Iterator[Reading]:
        """An unused import that works nowhere stops Python, and so it stops us."""
        stray = [s for s in self.unused_imports(program.statements) if not works_somewhere(s)]
        choices = [[statement] for statement in stray[:MOST_TRIED]]
        if len(stray) > 1:
            choices.append(stray)
        for statements in choices:
            advice = Finding(
                "exception",
                "An import that you do not use",
                "You never use this import, and the program works better without it.",
                "Remove the line. Editors sometimes add such imports without asking.",
                line=statements[0].lineno,
            )
            edits = self.edits("Removed this import", statements, kept=False)
            yield Reading(without(program, statements), self.notes, edits=edits, advice=advice)

    def without_a_last_question(self, program: Program) -> Iterator[Reading]:
        """A script that answers, and then asks for more, stops with an error under Python."""
        nodes = nodes_in(program.statements)
        asking = [
            n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "input"
        ]
        asking.sort(key=lambda call: -call.lineno)
        for call in asking[:MOST_TRIED]:
            advice = Finding(
                "exception",
                "It asks for more input after it has answered",
                "Your program prints its answer, but then calls input() again here. "
                "No input is left, so Python stops with EOFError.",
                "End the program, or leave the loop, once the answer has been printed.",
                line=call.lineno,
            )
            ending = program._replace(pause_lines=program.pause_lines | {call.lineno})
            edits = self.edits(
                "Ended the program here, once the input is used up", [call], kept=True
            )
            yield Reading(ending, self.notes, edits=edits, advice=advice)


def _parsed(text: str) -> tuple[list[ast.stmt], int]:
    statements, flags = parse(text)
    return statements, flags | LAZY_ANNOTATIONS * has_early_annotation(statements)


def _lines(content: str | bytes) -> list[str]:
    return output_lines(content if isinstance(content, str) else text_of(content))
