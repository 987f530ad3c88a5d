"""Steps that are left out, or that stand in the wrong place."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from grader.repair.common_errors.base import CommonErrors
from grader.source.edits import Edit
from grader.source.statements import DEFINITIONS, bound_names, changes, is_text

_LOOPS = (ast.For, ast.While)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr)


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    both = (getattr(node, "body", None), getattr(node, "orelse", None))
    return (block for block in both if block and isinstance(block, list))


class OfSteps(CommonErrors):
    kind = "step"

    def undone(self) -> Iterator[Edit]:
        for block in (list(self.statements), *(b for node in self.nodes for b in _blocks(node))):
            for first, second in pairwise(block):
                if not (is_text(first) or isinstance(first, (*DEFINITIONS, ast.Import))):
                    yield self._swapped(first, second)._replace(kind="order")
            for place, node in enumerate(block):
                if isinstance(node, _LOOPS):
                    yield from self._of_a_loop(node, block[:place])
                    yield from self._moved_together(node, block[place + 1 :])
                elif isinstance(node, ast.If):
                    yield from self._of_branches(node)

    def _of_a_loop(self, loop: ast.For | ast.While, above: list[ast.stmt]) -> Iterator[Edit]:
        inner = [node for node in ast.walk(loop) if isinstance(node, ast.stmt)]
        starts = [self.source(each) for each in above if isinstance(each, ast.Assign)]
        for node in inner[1:]:
            # What is done between two items often has to be done after the last as well.
            if isinstance(node, _SIMPLE) and node not in loop.body:
                yield self._after(loop, self.source(node))
                for name in self._names_in(node):
                    yield self._after(loop, f"if {name}:", f"    {self.source(node)}")
            elif isinstance(node, ast.If):
                if not node.orelse and self.source(node).startswith("if"):
                    lines = self.source(node).replace(f"\n{self._margin(node)}", "\n")
                    yield self._after(loop, *lines.split("\n"))
                    yield from (self._after(node, "else:", f"    {each}") for each in starts)
                endings = [*starts, *self._keeping_up(node.test)]
                endings += ["continue"] * isinstance(loop, ast.While)
                for block in _blocks(node):
                    yield from (self._after(block[-1], each) for each in endings)
        if isinstance(loop, ast.While):
            for name in self._names_in(loop.test):
                if not any(changes(each, [name]) for each in loop.body):
                    steps = [f"{name} {step}" for step in ("+= 1", "-= 1", "//= 10", "//= 2")]
                    if not self._may_be(ast.Name(name), int, float):
                        kept = sorted(bound_names(loop))
                        steps = [f"{name}.remove({each})" for each in kept]
                    steps += [each for each in starts if each.startswith(name)]
                    yield from (self._after(loop.body[-1], step) for step in steps)

    def _keeping_up(self, test: ast.expr) -> Iterator[str]:
        """A variable that each item is held against, such as the best so far, takes the item."""
        if isinstance(test, ast.Compare):
            sides = test.left, test.comparators[0]
            for kept, item in (sides, sides[::-1]):
                if isinstance(kept, ast.Name) and not isinstance(item, ast.Constant):
                    yield f"{kept.id} = {self.source(item)}"

    def _moved_together(self, loop: ast.For | ast.While, below: list[ast.stmt]) -> Iterator[Edit]:
        """The first statement of a loop goes above it, or several cross its end."""
        first, outside, inside = loop.body[0], self._margin(loop), self._margin(loop.body[0])
        if inside.strip() or outside.strip():
            return
        if isinstance(first, ast.Assign) and loop.body[1:]:
            heading = self.text[self.start(loop) : self.start(first)].rstrip()
            moved = f"{self.source(first)}\n{outside}{heading}"
            yield Edit("order", first.lineno, self.start(loop), self.end(first), moved)
        for count in (2, 3):
            for some, old, new in (
                (loop.body[1:][-count:], inside, outside),
                (below[:count], outside, inside),
            ):
                if len(some) == count:
                    start, end = self.start(some[0]) - len(old) - 1, self.end(some[-1])
                    moved = self.text[start:end].replace(f"\n{old}", f"\n{new}")
                    yield Edit("order", some[0].lineno, start, end, moved)

    def _of_branches(self, node: ast.If) -> Iterator[Edit]:
        """Two tests in the wrong order, or an `else` that needs a test."""
        other = node.orelse[0] if node.orelse else None
        if isinstance(other, ast.If) and self.source(other).startswith("elif"):
            (a, b), (c, d) = ((self.start(n.test), self.end(n.body[-1])) for n in (node, other))
            text = self.text
            yield Edit("order", node.lineno, a, d, text[c:d] + text[b:c] + text[a:b])
        elif other:
            start = self.text.find("else", self.end(node.body[-1]), self.start(other))
            for name in self._names_in(other) if start > 0 else ():
                yield Edit("rare", other.lineno, start, start + len("else"), f"elif {name}")
