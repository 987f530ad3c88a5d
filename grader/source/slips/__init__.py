"""Edits that undo the slips that beginners make, led by what a failing case has shown."""

import ast
from collections.abc import Iterator, Sequence

from grader.source.edits import Edit
from grader.source.slips.base import Clues
from grader.source.slips.errors import OfTheError
from grader.source.slips.functions import OfFunctions
from grader.source.slips.lines import OfLines

__all__ = ["Clues", "slips_undone"]


def slips_undone(text: str, statements: Sequence[ast.stmt], clues: Clues) -> Iterator[Edit]:
    for family in (OfTheError, OfFunctions, OfLines):
        yield from family(text, statements, clues).undone()
