"""Compiles a student's source into what the sandbox runs. Nothing here runs any of it."""

import __future__

import ast
import warnings
from collections.abc import Sequence
from contextlib import suppress
from types import CodeType
from typing import Any, NamedTuple

from grader.assignment.suite import Problem
from grader.run.boxes import BoxEdit, official_boxes, own_statements
from grader.run.imports import preloadable, stray_imports
from grader.run.inside.tracer import STUDENT_FILE
from grader.run.slicing import definitions_of, module_definitions, unwrapped

# A student's dubious escape or `is 1` is not the instructor's to see on the terminal.
warnings.filterwarnings("ignore", module=STUDENT_FILE)


class Program(NamedTuple):
    text: str
    statements: tuple[ast.stmt, ...]  # the student's own, without the boxes
    definitions: tuple[ast.stmt, ...]  # those that direct calls need, one for each unit
    calls_job: dict[str, Any]
    script_job: dict[str, Any]
    preload: tuple[str, ...]
    box_edit: BoxEdit | None
    stray_import_lines: tuple[int, ...]
    flags: int


def compile_student(source: str | ast.Module, flags: int = 0) -> CodeType:
    code: CodeType = compile(source, STUDENT_FILE, "exec", flags, dont_inherit=True, optimize=0)
    return code


def parse(text: str) -> tuple[ast.Module, int]:
    """The tree and its future flags. Every way of not compiling is a SyntaxError."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SyntaxError("the file contains a null character", (STUDENT_FILE, line, 1, ""))
    try:
        tree = ast.parse(text, STUDENT_FILE)
        return tree, compile_student(tree).co_flags & __future__.annotations.compiler_flag
    except (RecursionError, MemoryError, OverflowError, ValueError) as error:
        message = "the file is nested too deeply, or holds characters that are not text"
        raise SyntaxError(message, (STUDENT_FILE, 1, 1, "")) from error


def prepare(problem: Problem, text: str, modules: Sequence[tuple[str, str]] = ()) -> Program:
    tree, flags = parse(text)
    try:
        inside = unwrapped(tree.body, problem.function) if problem.function else tree.body
        if inside is not tree.body:
            with suppress(SyntaxError):  # such as a `nonlocal` that has lost its function
                return _prepare(problem, text, dict(modules), inside, flags)
        return _prepare(problem, text, dict(modules), tree.body, flags)
    except RecursionError as error:
        raise SyntaxError("the file is nested too deeply", (STUDENT_FILE, 1, 1, "")) from error


def _module_units(name: str, text: str, function: str | None) -> list[CodeType] | str:
    """One that does not compile goes as text, to fail when the program imports it."""
    try:
        tree, flags = parse(text)
    except SyntaxError:
        return text
    kept = module_definitions(tree.body, function) if function else tree.body
    return [
        compile(ast.Module([s], []), f"{name}.py", "exec", flags, dont_inherit=True) for s in kept
    ]


def _prepare(
    problem: Problem, text: str, modules: dict[str, str], statements: list[ast.stmt], flags: int
) -> Program:
    shared: dict[str, Any] = {
        "function": problem.function,
        "modules": {name: _module_units(name, modules[name], problem.function) for name in modules},
    }
    calls_job: dict[str, Any] = shared | {"bind": None, "constants": {}}
    script_job = shared | {"calls": None, "tail": None}
    box_edit = None
    if problem.boxes and problem.function:
        official = official_boxes(problem.boxes, problem.parameters)
        statements, box_edit = own_statements(statements, problem.boxes, official, problem.function)
        calls_job |= {"bind": official.bind, "constants": official.constants}
        script_job |= {"head": official.head, "tail": official.tail, "tolerant": bool(box_edit)}
    stray = stray_imports(statements, text, modules) if "import" in text else []
    statements = [statement for statement in statements if statement not in stray]
    definitions = definitions_of(statements, problem.function) if problem.function else []
    calls_job["units"] = [compile_student(ast.Module([s], []), flags) for s in definitions]
    # With a box edited, what is left of it cannot be told from the student's own top-level code.
    whole = [compile_student(ast.Module(statements, []), flags)]
    script_job["units"] = calls_job["units"] if box_edit else whole
    return Program(
        text,
        tuple(statements),
        tuple(definitions),
        calls_job,
        script_job,
        preloadable(statements) if "import" in text else (),
        box_edit,
        tuple(statement.lineno for statement in stray),
        flags,
    )
