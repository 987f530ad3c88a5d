"""Turns what an instructor wrote into cases. Nothing here differs between kinds."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

from grader.assignment.spec import CaseSpec
from grader.cases import Case, Marking, Setting, Start, Step, call_case, script_case
from grader.source.steps import changeable_arguments
from grader.values import pack


def case_from(spec: CaseSpec, function: str, start: Start = "clean") -> Case:
    """Raises ValueError if its arguments are not plain data. A script always starts clean."""
    stdin, more = spec.stdin or "", (spec.argv, spec.files, spec.steps)
    if spec.args is not None:
        case = call_case(function, pack(spec.args), spec.item, start)
    elif spec.steps:
        case = Case(spec.item, Setting(), tuple(map(statement, spec.steps)), start)
    else:
        case = script_case(stdin, spec.item)
    if spec.weight != 1:
        case = case._replace(marking=Marking(spec.weight))
    seed = case.setting.seed
    if any(more) or stdin != case.setting.stdin:
        seed = crc32(ascii((stdin, more)).encode(), seed)
    return case._replace(setting=Setting(stdin, spec.argv, spec.files, seed))


@lru_cache(maxsize=8192)
def statement(text: str) -> Step:
    changeable = changeable_arguments(text)
    return Step("statement", text, pack(changeable) if changeable else b"")


def as_input(*values: Any) -> str:
    """A value a line; a list's items with spaces between; a list of lists a row a line."""
    lines = []
    for value in values:
        nested = isinstance(value, list) and value and isinstance(value[0], list | tuple)
        for row in value if nested else [value]:
            lines.append(" ".join(map(str, row)) if isinstance(row, list | tuple) else str(row))
    return "".join(line + "\n" for line in lines)


def smallest_first(cases: Iterable[Case]) -> list[Case]:
    """The cases without repeats, smallest first."""
    unique: dict[object, Case] = {}
    for case in cases:
        if case.runs_script or case.question not in unique:
            unique[case.question] = case
    return sorted(unique.values(), key=lambda c: (c.size, c.steps[0].packed, c.setting.stdin))


def without_repeats(generated: Sequence[Case], named: Sequence[Case]) -> list[Case]:
    """Above all, no generated case may give away a hidden one."""
    taken = {case.question for case in named if case.hidden or case.runs_script}
    in_scripts = {
        c.packed for case in named if case.hidden and case.runs_script for c in case.calls
    }
    return [c for c in generated if c.question not in taken and c.steps[0].packed not in in_scripts]
