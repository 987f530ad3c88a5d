"""Edits that undo the errors that beginners make, led by what a failing case has shown."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.repair.common_errors.base import Clues, joined
from grader.repair.common_errors.errors import OfTheError
from grader.repair.common_errors.functions import OfFunctions
from grader.repair.common_errors.lines import OfLines
from grader.repair.common_errors.steps import OfSteps
from grader.repair.common_errors.values import OfValues
from grader.source.edits import Edit
from grader.source.statements import nodes_in

__all__ = ["Clues", "common_errors_undone", "joined"]


def common_errors_undone(text: str, statements: Sequence[ast.stmt], clues: Clues) -> Iterator[Edit]:
    nodes = nodes_in(statements)
    edits: list[Edit] = []
    for family in (OfTheError, OfFunctions, OfLines, OfValues, OfSteps):
        edits += family(text, statements, nodes, clues).undone()
    yield from edits
    yield from _made_on_several_lines(text, edits)


def _made_on_several_lines(text: str, edits: Sequence[Edit]) -> Iterator[Edit]:
    """One mistake that is made twice may show no gain until both places are mended."""
    alike: defaultdict[tuple[str, str], dict[int, Edit]] = defaultdict(dict)
    for edit in edits:
        if edit.kind in ("comparison", "start", "variable", "constant"):
            alike[text[edit.start : edit.end].strip(), edit.replacement.strip()][edit.start] = edit
    for (old, _), places in alike.items():
        ordered = sorted(places.values(), key=lambda edit: edit.start)
        # Where a variable is right on some lines, it is wrong on neighbouring ones.
        pairs = [list(pair) for pair in pairwise(ordered) if pair[1].line - pair[0].line < 2]
        for some in [*pairs, *[ordered] * (len(ordered) > 1 and not old.isidentifier())]:
            yield joined(text, some)._replace(kind="twice")
