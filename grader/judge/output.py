"""Diffs a program's output against the accepted lines."""

import ast
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from grader.cases import Line, output_lines
from grader.judge.answers import same

_DICT = re.compile(r"\{.*\}")
# numpy 2 shows its scalars with their type, where numpy 1 showed the bare number.
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
_FLOAT = re.compile(r"(?<![\d.])(-?\d+(?:\.\d+(?:e[-+]\d+)?|e[-+]\d+))(?!\d|\.\d)")


class Difference(NamedTuple):
    line_index: int
    expected: Line | None  # None if the output goes on too long
    actual: str | None  # None if it stops too soon


def _in_any_key_order(line: str) -> str:
    """The items of each printed dict or set are sorted. Each keeps its own spelling."""

    def ordered(match: re.Match[str]) -> str:
        text = _NUMPY_SCALAR.sub(r"\1", match[0])

        def spelt(node: ast.AST | None) -> str:
            if isinstance(node, ast.Dict):
                pairs = zip(node.keys, node.values, strict=True)
                return f"{{{', '.join(sorted(f'{spelt(k)}: {spelt(v)}' for k, v in pairs))}}}"
            if isinstance(node, ast.Set):
                return f"{{{', '.join(sorted(map(spelt, node.elts)))}}}"
            return (node and ast.get_source_segment(text, node)) or ""

        try:
            tree = ast.parse(text, "<module output>", "eval")
            ast.literal_eval(tree)
            return spelt(tree.body)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return match[0]

    return _DICT.sub(ordered, line) if len(line) < 2000 else line


def _same_float(actual: str, expected: str) -> bool:
    """As close as returned floats must be, and written alike: 2.5 is not 2.50."""
    is_unformatted = actual == repr(float(actual)) and expected == repr(float(expected))
    layouts = {re.sub(r"\d", "0", text.lstrip("-")) for text in (actual, expected)}
    return (is_unformatted or len(layouts) == 1) and same(float(actual), float(expected))


def _same_line(actual: str, expected: str) -> bool:
    ours, theirs = (_FLOAT.split(_in_any_key_order(line)) for line in (actual, expected))
    return ours[::2] == theirs[::2] and all(map(_same_float, ours[1::2], theirs[1::2]))


def first_difference(lines: Sequence[Line], output: str) -> Difference | None:
    for index, (expected, actual) in enumerate(zip_longest(lines, output_lines(output))):
        if expected is None or actual is None:
            return Difference(index, expected, actual)
        if actual in expected.accepted:
            continue
        if not any(_same_line(actual, accepted) for accepted in expected.accepted):
            return Difference(index, expected, actual)
    return None
