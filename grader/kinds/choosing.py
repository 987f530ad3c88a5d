"""Which kind a problem of the YAML is. A new kind is added here."""

import ast
import builtins
import re
import sys
from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from typing import Any

from grader.assignment.bundle import Bundle
from grader.assignment.fields import mistake_at
from grader.assignment.spec import CaseSpec, ProblemSpec, Spec
from grader.errors import UnusableError
from grader.kinds.base import WholeKind
from grader.kinds.boxed.compiling import BoxedCompiler
from grader.kinds.boxed.kind import BoxedScript
from grader.kinds.compiling import Compiler
from grader.kinds.function import Function
from grader.kinds.script import Script
from grader.kinds.tested.compiling import TestsCompiler
from grader.kinds.tested.kind import StudentTests, Tested
from grader.run.inside.other_graders import STAND_INS
from grader.source.boxes import Edition
from grader.source.fingerprints import fingerprint, without_bare_text
from grader.source.imports import modules_of
from grader.source.outline import examples_in, outline
from grader.source.parsing import parse
from grader.source.statements import DEFINITIONS, bound_names
from grader.source.steps import imports_in, names_needed, step_code
from grader.source.usage import globals_used, reached
from grader.source.wrappers import as_imported
from grader.text import text_of


def compiler_of(spec: ProblemSpec) -> type[Compiler]:
    """It is no part of the kind itself, which a student's kit has to load quickly."""
    if spec.tests or spec.tests_for:
        return TestsCompiler
    return BoxedCompiler if spec.boxes else Compiler


def kind_of(spec: ProblemSpec, whole: Spec, bundle: Bundle, cases: Sequence[CaseSpec]) -> WholeKind:
    """`cases` are the named and the generated ones."""
    common: dict[str, Any] = {
        "file_name": spec.file_name,
        "supplied": spec.supplied,
        "prelude": spec.prelude,
        "today": whole.today,
    }
    if spec.tests or spec.tests_for:
        return _under_pytest(spec, bundle, common)
    sequences = dict.fromkeys(case.steps for case in cases if case.steps)
    if spec.function is None and not sequences:
        handles_the_end = "EOFError" in outline(bundle.read(spec.reference)).names
        return Script(**common, reads_to_the_end=handles_the_end)
    common["imports"] = tuple(sorted(imports_in(step for steps in sequences for step in steps)))
    body = _statements(bundle, spec.reference)
    function = spec.function or ""
    if function:
        arguments = _split(bundle, spec.reference, function)[1].args
        common["function"] = function
        common["parameters"] = tuple(each.arg for each in (*arguments.posonlyargs, *arguments.args))
    common["names"] = _names_for(spec, bundle, cases, body)
    others = {p.function for p in whole.problems if p.function}
    others |= {s.name for s in body if isinstance(s, DEFINITIONS)}
    common["other_functions"] = tuple(sorted(others - reached(common["names"], body)))
    if spec.boxes is None:
        read = {name for s in body if isinstance(s, DEFINITIONS) for name in globals_used(s)}
        assigned = {name for steps in sequences for step in steps for name in step_code(step)[1]}
        is_script = [c.runs_script or (c.drawn is not None and not function) for c in cases]
        return Function(**common, settable=tuple(sorted(read & assigned)), also_runs=any(is_script))
    head, _, tail = _split(bundle, str(spec.starter), function)
    if not tail:
        starter = bundle.path(str(spec.starter))
        raise UnusableError(f"{starter}: no box follows the function to call it.")
    own = Edition(tuple(map(fingerprint, head)), tuple(map(fingerprint, tail)))
    return BoxedScript(
        **common,
        head=ast.unparse(ast.Module(head, [])),
        tail=ast.unparse(ast.Module(tail, [])),
        editions=(own, *spec.boxes.other_editions),
        variables=spec.boxes.variables,
        penalty=Fraction(spec.boxes.penalty),
    )


def with_their_imports(
    spec: ProblemSpec, bundle: Bundle, cases: Sequence[CaseSpec]
) -> list[CaseSpec]:
    """Steps that use what the reference imports begin by importing it. A student need not have."""
    if not any(case.steps for case in cases):
        return list(cases)
    public = sys.stdlib_module_names | {re.split(r"[./]", name)[0] for name, _ in spec.supplied}
    imports: dict[str, str] = {}
    body = _statements(bundle, spec.reference)
    for statement in (s for s in body if isinstance(s, ast.Import | ast.ImportFrom)):
        for alias in statement.names:
            single = copy(statement)
            single.names = [alias]
            if modules_of(single)[0].partition(".")[0] in public:
                imports[min(bound_names(single))] = ast.unparse(single)
    own = {
        name for s in (*body, *parse(spec.prelude)[0]) for name in bound_names(s)
    } - imports.keys()

    def completed(case: CaseSpec) -> CaseSpec:
        needed = (name for name in names_needed(case.steps) if name not in own)
        found = (
            imports.get(name if name in imports or name in vars(builtins) else "*")
            for name in needed
        )
        return case._replace(steps=(*dict.fromkeys(filter(None, found)), *case.steps))

    return list(map(completed, cases))


def _names_for(
    spec: ProblemSpec, bundle: Bundle, cases: Sequence[CaseSpec], body: Sequence[ast.stmt]
) -> tuple[str, ...]:
    """The reference's names that the cases use. Steps that use none could not fail."""
    defined = {name for statement in body for name in bound_names(statement)}
    of_prelude = {name for statement in parse(spec.prelude)[0] for name in bound_names(statement)}
    names = [spec.function or "", *sorted(outline(spec.prelude).mentioned)]
    for case in {case.steps: case for case in cases if case.steps}.values():
        needed = names_needed(case.steps)
        if spec.boxes:
            raise mistake_at(bundle, case.place, 'a problem with boxes cannot have "steps".')
        is_imported = spec.file_name.removesuffix(".py") in imports_in(case.steps)
        if not is_imported and all(
            name in vars(builtins) and name not in defined for name in needed
        ):
            message = "the steps use nothing of the program's, so they could not fail. Call it."
            raise mistake_at(bundle, case.place, message)
        names += sorted(outline("\n".join(case.steps)).mentioned) if is_imported else needed
    return tuple(
        name
        for name in dict.fromkeys(names)
        if name in defined - of_prelude or name == spec.function
    )


def _under_pytest(spec: ProblemSpec, bundle: Bundle, common: dict[str, Any]) -> WholeKind:
    if spec.tests_for:
        imports = outline(bundle.read(spec.reference)).imports
        return StudentTests(
            **common,
            imports=tuple(sorted(imports)),
            module=spec.tests_for.module,
            is_secret=not spec.tests_for.is_public,
        )
    tests = [outline(file.text) for file in spec.tests if file.name.endswith(".py")]
    beside = {name: content for file in spec.tests for name, content in file.beside}
    tests += [outline(text_of(beside[name])) for name in beside if name.endswith(".py")]
    prose = [file.text for file in spec.tests if not file.name.endswith(".py")]
    strings = [text for each in tests for text in each.strings]
    tests += [outline(code) for text in (*prose, *strings) if (code := examples_in(text))]
    # A test may name a function in a string, as `mock.patch("fuel.convert")` does.
    used = {part for text in strings for part in text.split(".")}
    used = used.union(*(each.mentioned | each.imports for each in tests))
    body = as_imported(_statements(bundle, spec.reference))
    defined = {
        n for s in body if not isinstance(s, ast.Import | ast.ImportFrom) for n in bound_names(s)
    }
    in_order = dict.fromkeys(name for s in body for name in sorted(bound_names(s)))
    names = [name for name in in_order if name in defined & used]
    return Tested(
        **common,
        names=tuple(names),
        also_runs=not names or not used.isdisjoint(("runpy", "subprocess", "reload")),
        imports=tuple(sorted({name for each in tests for name in each.imports} - {*STAND_INS})),
        folder=spec.folder,
    )


def _statements(bundle: Bundle, file: str) -> list[ast.stmt]:
    try:
        return without_bare_text(ast.parse(bundle.read(file), file).body)
    except (SyntaxError, ValueError) as error:
        raise bundle.blame(error, file, "does not compile") from error


def _split(
    bundle: Bundle, file: str, function: str
) -> tuple[list[ast.stmt], ast.FunctionDef, list[ast.stmt]]:
    """A file's statements above the function's definition, that definition, and those below."""
    body = _statements(bundle, file)
    for index, statement in enumerate(body):
        if isinstance(statement, ast.FunctionDef) and statement.name == function:
            return body[:index], statement, body[index + 1 :]
    message = f"there is no function called {function} at its top level."
    raise UnusableError(f"{bundle.path(file)}: {message}")
