"""Which of a program's lines another version of it changes."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import compress
from operator import ne
from typing import Any, Literal, NamedTuple

from grader.source.statements import DEFINITIONS, is_text, nodes_in
from grader.source.syntax_fixes import indent_of

_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


class Hunk(NamedTuple):
    start: int  # from 0, among the old lines
    end: int
    lines: tuple[str, ...]  # that take their place

    def applied(self, old: Sequence[str]) -> list[str]:
        return [*old[: self.start], *self.lines, *old[self.end :]]


def span(old: Sequence[str], new: Sequence[str]) -> Hunk:
    """From the first line that differs to the last."""
    most = min(len(old), len(new))
    start = next(compress(range(most), map(ne, old, new)), most)
    same = next(compress(range(most - start), map(ne, reversed(old), reversed(new))), most - start)
    return Hunk(start, len(old) - same, tuple(new[start : len(new) - same]))


def hunks(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    start, end, lines = whole = span(old, new)
    if end - start < 2 and len(lines) < 2:
        return [whole] * bool(end > start or lines)
    opcodes = SequenceMatcher(None, old[start:end], lines, autojunk=False).get_opcodes()
    return [Hunk(start + a, start + b, lines[c:d]) for tag, a, b, c, d in opcodes if tag != "equal"]


class Changes:
    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        self.old, self.hunks = old, hunks(old, new)
        self.replaced = [
            n + 1 for each in self.hunks for n in range(each.start, each.end) if _is_code(old[n])
        ]
        self.count = sum(
            max(sum(map(_is_code, old[start:end])), sum(map(_is_code, lines)))
            for start, end, lines in self.hunks
        )

    @property
    def lost(self) -> list[int]:
        """Those of the replaced lines that have not merely moved."""
        new = {line.strip() for each in self.hunks for line in each.lines}
        return [n for n in self.replaced if self.old[n - 1].strip() not in new]

    def gaps(self) -> dict[int, Literal["above", "below"]]:
        """The lines that stay as they are, but have something put in beside them."""
        lines = {self.line_of(each): each for each in self.hunks if each.start == each.end}
        return {n: "above" if n > lines[n].start else "below" for n in lines.keys() - self.replaced}

    def line_of(self, hunk: Hunk) -> int:
        """From 1. What is only put in belongs to the line below if it lines up with that."""
        old = self.old
        below = next((n for n in range(hunk.start, len(old)) if _is_code(old[n])), None)
        above = next((n for n in range(hunk.start - 1, -1, -1) if _is_code(old[n])), 0)
        if below is None:
            return above + 1
        is_level = (
            below < hunk.end or not hunk.lines or indent_of(old[below]) >= indent_of(hunk.lines[0])
        )
        return (below if is_level else above) + 1

    @property
    def lines(self) -> list[int]:
        return sorted({*self.replaced, *map(self.line_of, self.hunks)})

    def described(self) -> str:
        """Such as "changing `a` to `b`"."""
        parts = []
        for start, end, lines in self.hunks:
            old, new = (
                " ↵ ".join(x.strip() for x in each) for each in (self.old[start:end], lines)
            )
            if old and new:
                parts.append(f"changing `{old}` to `{new}`" if old != new else f"moving `{old}`")
            else:
                parts.append(f"adding `{new}`" if new else f"removing `{old}`")
        return " and ".join(parts)

    def kept(self) -> dict[int, int]:
        """The old number of each line that stays, by its new number."""
        numbers: list[int | None] = list(range(1, len(self.old) + 1))
        for start, end, lines in reversed(self.hunks):
            numbers[start:end] = [None] * len(lines)
        return {new: old for new, old in enumerate(numbers, 1) if old}


def _is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def unreachable(statements: Sequence[ast.stmt]) -> set[int]:
    """The first lines of the statements that follow a jump in their block."""
    lines: set[int] = set()
    for block in (block for node in _within(statements) for block in _blocks_of(node)):
        end = next((n for n, each in enumerate(block) if isinstance(each, _JUMPS)), len(block))
        lines |= {each.lineno for each in working(block[end + 1 :])}
    return lines


def _blocks_of(node: ast.AST) -> Iterator[list[Any]]:
    return (block for name in _BLOCKS if (block := getattr(node, name, None)))


def _within(block: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """As `ast.walk`, but without the expressions, which are most of a tree."""
    pending = list(block)  # A long chain of `elif` is too deep to recurse into.
    while pending:
        yield (node := pending.pop())
        pending += [each for inner in _blocks_of(node) for each in inner]


def working(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """These and all the statements inside them, less any docstring or `pass`."""
    for node in _within(statements):
        if isinstance(node, ast.stmt) and not (is_text(node) or isinstance(node, ast.Pass)):
            yield node


def is_begun(statements: Sequence[ast.stmt]) -> bool:
    """Whether there is anything to keep. An empty function is not one line from right."""
    return not all(isinstance(each, DEFINITIONS) for each in working(statements))


def keeps_half(text: str, statements: Sequence[ast.stmt], lost: Collection[int]) -> bool:
    """Of each function of more than three lines, and of the code outside any function."""
    functions = [n for n in nodes_in(statements) if isinstance(n, ast.FunctionDef)]
    outside = [s for s in statements if not isinstance(s, ast.FunctionDef | ast.ClassDef)]
    lines = text.split("\n")
    for body in (*(function.body for function in functions), outside):
        starts = {each.lineno for each in working(body)}
        within = range(min(starts, default=1), max(starts, default=0) + 1)
        own = {n for n in within if n in starts or re.match(r"\s*else\b", lines[n - 1])}
        if len(own) > 2 and len(own.intersection(lost)) > max(2, len(own) // 2):
            return False
    return True
