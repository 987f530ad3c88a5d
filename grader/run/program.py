"""A program as the harness takes it: compiled a top-level statement at a time."""

import ast
from collections.abc import Mapping, Sequence
from datetime import date
from types import CodeType
from typing import Literal, NamedTuple

from grader.cases import TODAY, Files
from grader.run.policy import Trust
from grader.source.parsing import compiled

# When a statement is passed over, so that the rest goes on:
#   anything  if it asks for input, exits, raises or runs past a limit
#   habits    the same, but of the errors only a failed `assert`
PassesOver = Literal["", "habits", "anything"]
# What a part of a program is for, and so what becomes of its output:
#   answer  it is the answer
#   calls   it is the answer, and each call of the graded function is observed too
#   own     it is the student's own code round the boxes, which should print nothing
#   quiet   it only sets things up, and what it prints is dropped
#   bind    two units: a function from a call's arguments to the boxes' variables, and constants
Role = Literal["answer", "calls", "own", "quiet", "bind"]


class Unit(NamedTuple):
    code: CodeType
    number: int = -1  # its statement's place in `Program.statements`, or in another module
    passes_over: PassesOver = ""


class Part(NamedTuple):
    role: Role
    units: tuple[Unit, ...]


class Program(NamedTuple):
    text: str
    statements: tuple[ast.stmt, ...]  # the student's own, without the boxes
    load: tuple[Part, ...]  # what runs before a direct call
    script: tuple[Part, ...]  # what a run of the whole script is
    file_name: str = "program.py"
    function: str = ""
    names: tuple[str, ...] = ()  # this and the next are as `Kind` has them
    settable: tuple[str, ...] = ()
    alias: str = ""  # the name by which a step may import the program
    today: date = TODAY
    tick: float = 1e-5  # the seconds by which each reading of the clock moves it on
    helpers: tuple[tuple[str, str], ...] = ()  # the student's own other modules, with their texts
    modules: Mapping[str, tuple[Unit, ...] | str] = {}  # as text, if one does not compile
    # For each helper whose lines are reported, what is added to them. "" stands for the program.
    numbering: Mapping[str, int] = {}
    files: Files = ()
    left_behind: tuple[str, ...] = ()  # as `Source` has it
    imports: frozenset[str] = frozenset()
    preload: tuple[str, ...] = ()
    watches_figures: bool = False  # A reference's are watched in any case.
    is_self_contained: bool = False
    only_defines: bool = False  # whether loading it again for each call could change nothing
    pause_lines: frozenset[int] = frozenset()
    flags: int = 0
    trust: Trust | None = None  # None for a student's


def without(program: Program, statements: Sequence[ast.stmt]) -> Program:
    numbers = {program.statements.index(statement) for statement in statements}

    def thinned(parts: Sequence[Part]) -> tuple[Part, ...]:
        return tuple(
            Part(role, tuple(unit for unit in units if unit.number not in numbers))
            for role, units in parts
        )

    return program._replace(load=thinned(program.load), script=thinned(program.script))


def plain_program(text: str) -> Program:
    """One of the grader's own."""
    parts = (Part("answer", (Unit(compiled(text)),)),)
    return Program(text, (), parts, parts)
