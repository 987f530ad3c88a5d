"""Finds the first line at which a text, printed or written, differs from the accepted lines."""

import ast
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from grader.cases import Compare, Line, output_lines
from grader.judge.pairing import unpaired
from grader.judge.text import numbers_in, same_line, same_number, without_ignored, without_thousands

_DICT = re.compile(r"\{[^\r\n]*\}")
# numpy 2 shows its scalars with their type, where numpy 1 showed the bare number.
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
_EXACT = Compare()


class LineDifference(NamedTuple):
    line_index: int
    expected: Line | None  # None if the output goes on too long
    actual: str | None  # None if it stops too soon
    # "order" for two lines that have no partner, and "numbers" for all the numbers of each.
    within: str = ""
    is_slip: bool = False  # whether nothing differs but case, spacing and punctuation


def _in_any_key_order(line: str) -> str:
    """The items of each printed dict or set are sorted. Each keeps its own spelling."""
    return _DICT.sub(lambda match: _ordered(match[0]), line) if len(line) < 2000 else line


@lru_cache(maxsize=1024)
def _ordered(printed: str) -> str:
    text = _NUMPY_SCALAR.sub(r"\1", printed)

    def spelt(node: ast.expr | None) -> str:
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            return f"{{{', '.join(sorted(f'{spelt(k)}: {spelt(v)}' for k, v in pairs))}}}"
        if isinstance(node, ast.Set):
            return f"{{{', '.join(sorted(map(spelt, node.elts)))}}}"
        return text.encode()[node.col_offset : node.end_col_offset].decode() if node else ""

    try:
        tree = ast.parse(text, "<module output>", "eval")
        ast.literal_eval(tree)
        return spelt(tree.body)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return printed


def lines_match(actual: str, expected: Line, compare: Compare) -> bool:
    if actual in expected.accepted:
        return True
    ours = _in_any_key_order(actual)
    accepted = map(_in_any_key_order, expected.accepted)
    return any(ours == each or same_line(ours, each, compare) for each in accepted)


def first_difference(
    lines: Sequence[Line], output: str, compare: Compare = _EXACT
) -> LineDifference | None:
    given = list(enumerate(output_lines(output)))
    if compare.only_numbers:
        joined = _in_numbers(lines, given, compare, without_thousands)
        return joined and _in_numbers(lines, given, compare, str) and joined
    if "spaces" in compare.ignored or (
        "spaces" in compare.slips and any(c.isalnum() for x in lines for c in x.accepted[0])
    ):
        lines = [line for line in lines if without_ignored(line.accepted[0], compare.ignored)]
        given = [each for each in given if without_ignored(each[1], compare.ignored)]
    if "order" in compare.ignored:
        missing, extra = unpaired(lines, given, lambda a, b: lines_match(a[1], b, compare))
        if not (missing or extra):
            return None
        index, actual = extra[0] if extra else (len(given), None)
        return LineDifference(index, missing[0] if missing else None, actual, "order")
    for expected, (index, actual) in zip(lines, given, strict=False):
        if not lines_match(actual, expected, compare):
            return LineDifference(index, expected, actual)
    if len(given) > len(lines):
        index, actual = given[len(lines)]
        return LineDifference(index, None, actual)
    return (
        LineDifference(len(output_lines(output)), lines[len(given)], None)
        if lines[len(given) :]
        else None
    )


def _in_numbers(
    lines: Sequence[Line],
    given: Sequence[tuple[int, str]],
    compare: Compare,
    spelt: Callable[[str], str],
) -> LineDifference | None:
    wanted = [number for line in lines for number in numbers_in(spelt(line.accepted[0]))]
    found = [number for _, line in given for number in numbers_in(spelt(line))]
    if "order" in compare.ignored:
        is_same = not any(unpaired(wanted, found, lambda a, b: same_number(a, b, compare)))
    else:
        is_same = len(found) == len(wanted) and all(
            map(same_number, found, wanted, repeat(compare))
        )
    return (
        None
        if is_same
        else LineDifference(0, Line((", ".join(wanted),)), ", ".join(found), "numbers")
    )
