"""Small edits to source. They find a student's faulty line, and test an assignment's tests."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate, combinations, pairwise
from typing import Any, NamedTuple

_COMPARISONS = {
    "<": ("<=", ">"),
    "<=": ("<",),
    ">": (">=", "<"),
    ">=": (">",),
    "==": ("!=",),
    "!=": ("==",),
    "in": ("not in",),
    "not in": ("in",),
}
_COMPARISON = re.compile(r"[<>=!]=|[<>]|\bnot in\b|\bin\b")
ATOMS = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.Constant)


class Edit(NamedTuple):
    kind: str
    line: int
    start: int
    end: int
    replacement: str

    def applied(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]

    def lines(self, text: str) -> tuple[str, str]:
        """The whole lines that it touches, before and after."""
        first = text.rfind("\n", 0, self.start) + 1
        last = (text + "\n").index("\n", self.end)
        return text[first:last], text[first : self.start] + self.replacement + text[self.end : last]


def _is_integer(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _without_annotations(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _without_annotations(child)


class Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self._is_ascii = text.isascii()
        self.source_lines = text.split("\n")
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.source_lines)]

    def _offset(self, line: int, column: int) -> int:
        if self._is_ascii:
            return self.line_starts[line - 1] + column
        # The parser counts columns in bytes.
        before = self.source_lines[line - 1].encode("utf-8", "replace")[:column]
        return self.line_starts[line - 1] + len(before.decode("utf-8", "replace"))

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def source(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def _replace(self, kind: str, node: Any, replacement: str) -> Edit:
        return Edit(kind, node.lineno, self.start(node), self.end(node), replacement)

    def _between(self, kind: str, left: Any, right: Any, old: str, new: str) -> Edit:
        start, end = self.end(left), self.start(right)
        return Edit(kind, left.end_lineno, start, end, self.text[start:end].replace(old, new, 1))

    def _swapped(self, first: Any, second: Any) -> Edit:
        middle = self.text[self.end(first) : self.start(second)]
        swapped = self.source(second) + middle + self.source(first)
        return Edit("flow", first.lineno, self.start(first), self.end(second), swapped)

    def edits(self, statement: ast.AST) -> Iterator[Edit]:
        for node in _without_annotations(statement):
            if isinstance(node, ast.expr):
                yield from self._operators(node)
                yield from self._values(node)
            elif isinstance(node, ast.stmt):
                yield from self._statements(node)
            for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
                if isinstance(block, list) and block:
                    yield from self.placings(block)

    def placings(self, block: list[ast.stmt]) -> Iterator[Edit]:
        """Edits to where the statements of one block stand."""
        yield from self._indentation(block)
        yield from self._resets(block)

    def _nudged(self, node: ast.expr | None) -> Iterator[Edit]:
        if node is None or isinstance(node, ast.Constant | ast.Slice | ast.Tuple | ast.List):
            return
        text = self.source(node)
        if not isinstance(node, (*ATOMS, ast.BinOp, ast.UnaryOp)):
            text = f"({text})"
        if not (isinstance(node, ast.BinOp) and _is_integer(node.right)):
            yield self._replace("bound", node, f"{text} + 1")
            yield self._replace("bound", node, f"{text} - 1")

    def _operators(self, node: ast.expr) -> Iterator[Edit]:
        if isinstance(node, ast.Compare):
            for left, right in pairwise([node.left, *node.comparators]):
                found = _COMPARISON.search(self.text, self.end(left), self.start(right))
                for new in _COMPARISONS.get(found[0], ()) if found else ():
                    yield self._between("comparison", left, right, found[0] if found else "", new)
                if found and found[0] not in ("in", "not in") and "len(" in self.source(node):
                    yield from self._nudged(right)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            old, new = ("+", "-") if isinstance(node.op, ast.Add) else ("-", "+")
            yield self._between("logic", node.left, node.right, old, new)
            yield self._replace(
                "bound" if _is_integer(node.right) else "flow", node, self.source(node.left)
            )
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod | ast.FloorDiv | ast.Mult):
            yield self._replace("flow", node, self.source(node.left))
        elif isinstance(node, ast.BoolOp):
            old, new = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
            for left, right in pairwise(node.values):
                yield self._between("logic", left, right, old, new)
            for strict in (">", "<"):  # the same error in each bound of a pair
                loosened = re.sub(f"{strict}(?!=)", f"{strict}=", self.source(node))
                if len(loosened) > len(self.source(node)) + 1:
                    yield self._replace("comparison", node, loosened)
            for operand in node.values:
                yield self._replace("logic", operand, str(old == "and"))
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not | ast.USub):
            yield self._replace("logic", node, f"({self.source(node.operand)})")

    def _values(self, node: ast.expr) -> Iterator[Edit]:
        if isinstance(node, ast.Constant) and type(node.value) is bool:
            yield self._replace("constant", node, str(not node.value))
        elif isinstance(node, ast.Constant) and type(node.value) is int:
            yield self._replace("constant", node, str(node.value + 1))
            yield self._replace("constant", node, str(node.value - 1))
        elif isinstance(node, ast.Slice):
            yield from self._nudged(node.lower)
            yield from self._nudged(node.upper)
        elif isinstance(node, ast.Subscript):
            yield from self._nudged(node.slice)
            if isinstance(node.value, ast.Subscript):
                yield self._swapped(node.value.slice, node.slice)
        elif isinstance(node, ast.Dict):
            for value in node.values:
                yield from self._nudged(value)
            yield from (self._swapped(a, b) for a, b in combinations(node.values[:4], 2))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
            first = node.args[0]
            if node.func.id == "range":
                for argument in node.args[:2]:
                    yield from self._nudged(argument)
            elif node.func.id == "len" and isinstance(first, ast.Name | ast.Subscript):
                other = first.value if isinstance(first, ast.Subscript) else None
                yield self._replace(
                    "flow", first, self.source(other) if other else f"{self.source(first)}[0]"
                )
            elif node.func.id in ("any", "all"):
                yield self._replace("logic", node.func, "any" if node.func.id == "all" else "all")

    def _statements(self, node: ast.stmt) -> Iterator[Edit]:
        text, pad = self.source(node), " " * node.col_offset
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        simple = ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Break | ast.Continue
        if isinstance(node, simple) and not is_docstring and text not in ("return", "return None"):
            yield self._replace("statement", node, "pass")
        if isinstance(node, ast.Break | ast.Continue):
            yield self._replace("flow", node, "break" if text == "continue" else "continue")
        elif isinstance(node, ast.Assign) and len(node.targets) == 1:
            target, value = self.source(node.targets[0]), self.source(node.value)
            yield from (edit._replace(kind="flow") for edit in self._nudged(node.value))
            yield self._replace("flow", node, f"{text}; break")
            if isinstance(node.targets[0], ast.Name):
                yield self._replace("flow", node, f"return {value}")
                for operator in ("or", "and", "+"):
                    yield self._replace("flow", node, f"{target} = {target} {operator} ({value})")
            elif isinstance(node.targets[0], ast.Subscript):
                yield self._replace(
                    "flow", node, f"{text}; return {self.source(node.targets[0].value)}"
                )
        elif (
            isinstance(node, ast.Return) and node.value and not isinstance(node.value, ast.Constant)
        ):
            value = self.source(node.value)
            yield self._replace("flow", node, f"if {value}:\n{pad}    return True")
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            yield self._replace("flow", node, text.replace("==", "=", 1))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            yield self._replace("flow", node, f"return {text}")
        elif isinstance(node, ast.If):
            start = self.start(node)
            old, new = ("elif", "if") if text.startswith("elif") else ("if", "elif")
            yield Edit("flow", node.lineno, start, start + len(old), new)

    def _margin(self, node: ast.stmt) -> str:
        return self.text[self.line_starts[node.lineno - 1] : self.start(node)]

    def _indentation(self, block: list[ast.stmt]) -> Iterator[Edit]:
        """Move a statement into the block above it, or the end of that block out to this level."""
        margin = self._margin(block[0])
        for index, statement in enumerate(block):
            inner: Any = statement
            for _ in range(3):
                inner = (getattr(inner, "orelse", None) or getattr(inner, "body", None) or [None])[
                    -1
                ]
                if inner is None:
                    break
                yield from self._moved(inner, margin)
                if index + 1 < len(block):
                    yield from self._moved(block[index + 1], self._margin(inner))

    def _resets(self, block: list[ast.stmt]) -> Iterator[Edit]:
        """Repeat, at the top of a loop, a starting value that is set only once before it."""
        for first, loop in combinations(block, 2):
            if isinstance(first, ast.Assign) and isinstance(loop, ast.For | ast.While):
                start, margin = self.start(loop.body[0]), self._margin(loop.body[0])
                yield Edit("flow", first.lineno, start, start, f"{self.source(first)}\n{margin}")

    def _moved(self, node: ast.stmt, margin: str) -> Iterator[Edit]:
        old = self._margin(node)
        if not (old + margin).strip() and not isinstance(
            node, ast.For | ast.While | ast.FunctionDef
        ):
            text = margin + self.source(node).replace("\n" + old, "\n" + margin)
            yield Edit(
                "indentation", node.lineno, self.line_starts[node.lineno - 1], self.end(node), text
            )
