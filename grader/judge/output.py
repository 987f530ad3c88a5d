"""Diffs a script's output against the accepted lines."""

import ast
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from grader.assignment.suite import Line, output_lines
from grader.tagging import tag

_DICT = re.compile(r"\{.*\}")
# numpy 2 shows its scalars with their type, where numpy 1 showed the bare number.
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")


class Difference(NamedTuple):
    line_index: int
    expected: Line | None  # None if the output goes on too long
    actual: str | None  # None if it stops too soon


def _in_any_key_order(line: str) -> str:
    def ordered(match: re.Match[str]) -> str:
        try:
            return tag(ast.literal_eval(_NUMPY_SCALAR.sub(r"\1", match[0])))
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return match[0]

    return _DICT.sub(ordered, line) if len(line) < 2000 else line


def first_difference(lines: Sequence[Line], output: str) -> Difference | None:
    for index, (expected, actual) in enumerate(zip_longest(lines, output_lines(output))):
        if expected is None or actual is None:
            return Difference(index, expected, actual)
        if actual in expected.accepted:
            continue
        if _in_any_key_order(actual) not in map(_in_any_key_order, expected.accepted):
            return Difference(index, expected, actual)
    return None
