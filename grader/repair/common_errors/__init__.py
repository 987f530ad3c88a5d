"""Edits that undo the errors that beginners make, led by what a failing case has shown."""

import ast
from collections.abc import Iterator, Sequence

from grader.repair.common_errors.base import Clues
from grader.repair.common_errors.errors import OfTheError
from grader.repair.common_errors.functions import OfFunctions
from grader.repair.common_errors.lines import OfLines
from grader.source.edits import Edit

__all__ = ["Clues", "common_errors_undone"]


def common_errors_undone(text: str, statements: Sequence[ast.stmt], clues: Clues) -> Iterator[Edit]:
    for family in (OfTheError, OfFunctions, OfLines):
        yield from family(text, statements, clues).undone()
