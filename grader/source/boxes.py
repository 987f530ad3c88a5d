"""Finds the boxes in a student's script, and so what is the student's own.

A box is a part of the starter that students are told to leave alone. The first reads the input,
and the last calls the student's function and prints.
"""

import ast
import copy
import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from grader.source.fingerprints import fingerprint, without_bare_text
from grader.source.statements import DEFINITIONS, bound_names, changes, reads_input
from grader.source.usage import globals_used, reached

_PROMPT = re.compile(r"input\(f?(['\"]).*?\1\)")


class Edition(NamedTuple):
    """One version of the boxes, as a fingerprint for each statement."""

    head: tuple[str, ...]
    tail: tuple[str, ...]


class Sections(NamedTuple):
    """A script whose boxes are unedited, in the order in which it runs."""

    above: list[ast.stmt]
    head: list[ast.stmt]
    between: list[ast.stmt]
    tail: list[ast.stmt]
    below: list[ast.stmt]


class BoxEdit(NamedTuple):
    absent: bool
    line: int | None


def assigned_names(head: str) -> set[str]:
    assignments = (s for s in ast.parse(head).body if isinstance(s, ast.Assign))
    return {name for statement in assignments for name in bound_names(statement)}


@lru_cache(maxsize=64)
def constants_of(head: str) -> Mapping[str, object]:
    return {
        name: statement.value.value
        for statement in ast.parse(head).body
        if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)
        for name in bound_names(statement)
    }


def _find(run: Sequence[str], prints: Sequence[str], start: int = 0) -> int | None:
    last = len(prints) - len(run)
    return next((i for i in range(start, last + 1) if prints[i : i + len(run)] == run), None)


class BoxFinder:
    def __init__(self, statements: list[ast.stmt], editions: Sequence[Edition]) -> None:
        self.body = without_bare_text(statements)
        self.prints = tuple("" if isinstance(s, DEFINITIONS) else fingerprint(s) for s in self.body)
        self.edition = max(editions, key=lambda e: len({*e.head, *e.tail} & {*self.prints}))
        self.known = {mark for e in editions for mark in (*e.head, *e.tail)}
        self.head_at = _find(self.edition.head, self.prints)
        self.own_from = 0 if self.head_at is None else self.head_at + len(self.edition.head)

    def sections(self) -> Sections | None:
        """None if a box has been edited, or is absent."""
        body, head_at, own_from = self.body, self.head_at, self.own_from
        tail_at = _find(self.edition.tail, self.prints, own_from)
        if head_at is None or tail_at is None:
            return None
        end = tail_at + len(self.edition.tail)
        cuts = (0, head_at, own_from, tail_at, end, len(body))
        return Sections(*(body[start:stop] for start, stop in pairwise(cuts)))

    def without_boxes(self, head: str, function: str) -> tuple[list[ast.stmt], BoxEdit]:
        """The student's own statements, less whatever does a box's work, and what was edited."""
        marked = list(zip(self.body, self.prints, strict=True))
        edits_first_box = self.head_at is None and any(map(reads_input, self.body))
        variables = assigned_names(head) - constants_of(head).keys()
        # Unless it replaces the first box, a constant is the student's own, right or wrong.
        protected = assigned_names(head) if edits_first_box else variables
        own = [
            statement
            for statement, mark in marked
            if mark not in self.known
            and not changes(statement, protected)
            and not self._does_the_last_boxs_work(statement, function, variables)
        ]
        left = [statement for statement, mark in marked if mark in self.known]
        if not any(map(reads_input, self.body)) and all(isinstance(s, ast.Assign) for s in left):
            return own, BoxEdit(absent=True, line=None)
        renamed = _renamed_variables(self.body, head) if self.head_at is None else []
        return renamed + own, _edit(
            self.body, self.prints, self.edition, self.head_at is not None, function
        )

    def _does_the_last_boxs_work(
        self, statement: ast.stmt, function: str, variables: Collection[str]
    ) -> bool:
        if isinstance(statement, DEFINITIONS) or function in bound_names(statement):
            return False
        names = reached(globals_used(statement), self.body, beyond={function})
        return function in names and not names.isdisjoint(variables)


def _renamed_variables(body: list[ast.stmt], head: str) -> list[ast.stmt]:
    """`theirs = ours`, for each variable that the student's box reads under another name."""

    def readings(statements: list[ast.stmt]) -> list[tuple[ast.Assign, str]]:
        return [
            (s, _PROMPT.sub("input()", ast.unparse(s.value)))
            for s in statements
            if isinstance(s, ast.Assign) and isinstance(s.targets[0], ast.Name) and reads_input(s)
        ]

    aliases: list[ast.stmt] = []
    for (theirs, how), (ours, officially) in zip(
        readings(body), readings(ast.parse(head).body), strict=False
    ):
        if how == officially and bound_names(theirs) != bound_names(ours):
            alias = copy.copy(theirs)
            alias.value = ast.copy_location(ast.Name(min(bound_names(ours)), ast.Load()), theirs)
            aliases.append(alias)
    return aliases


def _edit(
    body: list[ast.stmt], prints: Sequence[str], edition: Edition, head_intact: bool, function: str
) -> BoxEdit:
    defined = [index for index, s in enumerate(body) if function in bound_names(s)]
    middle = defined[-1] if defined else len(body) // 2
    region = range(middle + 1, len(body)) if head_intact else range(middle)
    expected = edition.tail if head_intact else edition.head
    strangers = [
        body[index].lineno
        for index in region
        if prints[index] not in (*expected, "")
        and not isinstance(body[index], ast.Import | ast.ImportFrom)
    ]
    return BoxEdit(False, strangers[0] if strangers else None)
