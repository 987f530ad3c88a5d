"""Finds the boxes in a student's script, and so what is the student's own."""

import ast
import copy
import re
from collections.abc import Sequence
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from grader.assignment.suite import Boxes, Edition
from grader.fingerprints import fingerprint, without_bare_text
from grader.run.statements import DEFINITIONS, bound_names, changes, is_exit, run_now

_PROMPT = re.compile(r"input\(f?(['\"]).*?\1\)")


class BoxEdit(NamedTuple):
    absent: bool
    line: int | None


class OfficialBoxes(NamedTuple):
    head: CodeType
    tail: CodeType
    constants: dict[str, Any]
    bind: CodeType  # evaluates to a function from a call's arguments to the boxes' variables
    names: frozenset[str]


@cache
def official_boxes(boxes: Boxes, parameters: tuple[str, ...]) -> OfficialBoxes:
    head = ast.parse(boxes.head)
    assignments = [statement for statement in head.body if isinstance(statement, ast.Assign)]
    constants = {
        name: statement.value.value
        for statement in assignments
        if isinstance(statement.value, ast.Constant)
        for name in bound_names(statement)
    }
    entries = ", ".join(f"{name!r}: ({expression})" for name, expression in boxes.variables)
    return OfficialBoxes(
        compile(head, "<box>", "exec"),
        compile(boxes.tail, "<box>", "exec"),
        constants,
        compile(f"lambda {', '.join(parameters)}: {{{entries}}}", "<box>", "eval"),
        frozenset(name for statement in assignments for name in bound_names(statement)),
    )


def _find(run: Sequence[str], prints: Sequence[str], start: int = 0) -> int | None:
    last = len(prints) - len(run)
    return next((i for i in range(start, last + 1) if prints[i : i + len(run)] == run), None)


def own_statements(
    statements: list[ast.stmt], boxes: Boxes, official: OfficialBoxes, function: str
) -> tuple[list[ast.stmt], BoxEdit | None]:
    body = without_bare_text(statements)
    prints = tuple("" if isinstance(s, DEFINITIONS) else fingerprint(s) for s in body)
    edition = max(boxes.editions, key=lambda e: len({*e.head, *e.tail}.intersection(prints)))
    known = {mark for e in boxes.editions for mark in (*e.head, *e.tail)}
    marked = list(zip(body, prints, strict=True))
    head_at = _find(edition.head, prints)
    own_from = 0 if head_at is None else head_at + len(edition.head)
    tail_at = _find(edition.tail, prints, own_from)
    above = [s for s in body[: head_at or 0] if not changes(s, official.names)]
    if head_at is not None and tail_at is not None:
        between = marked[own_from:tail_at]
        misplaced = [s for s in above if _reads_input(s)]
        misplaced += [s for s, mark in between if mark in known and _reads_input(s)]
        misplaced += [s for s in body[tail_at + len(edition.tail) :] if not is_exit(s)]
        if not misplaced:
            return above + [statement for statement, _ in between], None
        own = [s for s, mark in marked[own_from:] if mark not in known]
        return above + own, BoxEdit(False, misplaced[0].lineno)
    reads_input = any(map(_reads_input, body))
    # With no box at all, a constant is the student's own, and so is a wrong value for it.
    protected = official.names if reads_input else official.names - official.constants.keys()
    own = [
        statement
        for statement, mark in marked[own_from:]
        if mark not in known and (head_at is not None or not changes(statement, protected))
    ]
    if not reads_input and all(isinstance(s, ast.Assign) for s, mark in marked if mark in known):
        return own, BoxEdit(absent=True, line=None)
    renamed = _renamed_variables(body, boxes) if head_at is None else []
    return renamed + above + own, _edit(body, prints, edition, head_at is not None, function)


def _reads_input(statement: ast.stmt) -> bool:
    names = (
        getattr(node, "id", None) or getattr(node, "attr", None) for node in run_now(statement)
    )
    return not {"input", "stdin"}.isdisjoint(names)


def _renamed_variables(body: list[ast.stmt], boxes: Boxes) -> list[ast.stmt]:
    """`theirs = ours`, for each variable that the student's box reads under another name."""

    def readings(statements: list[ast.stmt]) -> list[tuple[ast.Assign, str]]:
        return [
            (s, _PROMPT.sub("input()", ast.unparse(s.value)))
            for s in statements
            if isinstance(s, ast.Assign) and isinstance(s.targets[0], ast.Name) and _reads_input(s)
        ]

    aliases: list[ast.stmt] = []
    for (theirs, how), (ours, officially) in zip(
        readings(body), readings(ast.parse(boxes.head).body), strict=False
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
