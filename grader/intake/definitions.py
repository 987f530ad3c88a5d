"""The functions and classes that a program defines, and whether they are still empty."""

import re
from collections.abc import Mapping
from textwrap import dedent
from typing import NamedTuple

from grader.intake.records import Wanted
from grader.source.outline import Outline, outline

_CLASS = re.compile(r"^class +(\w+)[^\n]*((?:\n[ \t)][^\n]*)*)", re.M)
_FROM_IMPORT = re.compile(r"^from +\S+ +import +(.*)", re.M)
_VARIABLE = re.compile(r"^(\w+) *(?::[^=\n]+)?=(?!=)", re.M)


class Definitions(NamedTuple):
    # The code of each top-level function or class that has a body of its own.
    written: Mapping[str, str]
    # Those whose bodies only hold the place, as in a starter.
    empty: frozenset[str]
    variables: frozenset[str]
    imported: frozenset[str]

    def answer(self, problem: Wanted) -> bool:
        """Whether all that the problem asks for is there, and some of it has been written."""
        assigned = self.variables.intersection(problem.names)  # as a namedtuple is
        missing = set(problem.signs) - self.written.keys() - self.empty - assigned
        return bool(problem.signs) and not missing and not self.are_empty(problem)

    def are_empty(self, problem: Wanted) -> bool:
        signs = set(problem.signs)
        return bool(signs & self.empty) and not signs & (self.written.keys() | self.imported)


def definitions_in(found: Outline) -> Definitions:
    written, empty = dict(found.functions), set(found.stubs)
    for block in _CLASS.finditer(found.code):
        if _is_empty_class(dedent(block[2])):
            empty.add(block[1])
        else:
            written[block[1]] = block[0]
    variables = frozenset(_VARIABLE.findall(found.code))
    imported = frozenset(re.findall(r"\w+", " ".join(_FROM_IMPORT.findall(found.code)))) - empty
    return Definitions(written, frozenset(empty - written.keys()), variables, imported)


def _is_empty_class(body: str) -> bool:
    """A class with no methods counts as written if it has fields, as a dataclass does."""
    methods = outline(body)
    if methods.functions or methods.stubs:
        return not methods.functions
    return not re.search(r"(?m)^\w+ *[:=]", body)
