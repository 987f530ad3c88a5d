"""Errors in one statement or expression."""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import pairwise

from grader.repair.common_errors.base import METHODS, CommonErrors, joined
from grader.source.edits import Edit
from grader.source.statements import DEFINITIONS, IN_PLACE, is_print, is_text

_CONFUSED = {
    "append": "extend",
    "extend": "append",
    "pop": "remove",
    "remove": "pop",
    "index": "find",
    "min": "max",
    "max": "min",
    "int": "float",
    "float": "int",
    "upper": "lower",
    "lower": "upper",
    "reversed": "sorted",
}
_OPERATORS: dict[type, tuple[tuple[str, str], ...]] = {
    ast.Div: (("/", "//"), ("/", "%"), ("/", "*")),
    ast.FloorDiv: (("//", "/"), ("//", "%")),
    ast.Mod: (("%", "//"), ("%", "/")),
    ast.Mult: (("*", "**"), ("*", "+"), ("*", "/")),
    ast.Pow: (("**", "*"),),
    ast.BitXor: (("^", "**"),),
    ast.Add: (("+", "*"),),
    ast.Is: (("is", "=="),),
    ast.IsNot: (("is not", "!="),),
    ast.Eq: (("==", "<="), ("==", ">="), ("==", "<"), ("==", ">"), ("==", " in ")),
    ast.Lt: (("<", ">="), ("<", "==")),
    ast.LtE: (("<=", ">="), ("<=", ">"), ("<=", "==")),
    ast.Gt: ((">", "<="), (">", "==")),
    ast.GtE: ((">=", "<="), (">=", "<"), (">=", "==")),
}
_WRAPPERS = ("str", "int", "float", "list", "tuple", "set", "print", "sorted", "round", "len")


class OfLines(CommonErrors):
    def undone(self) -> Iterator[Edit]:
        edits = [edit for each in self.statements for edit in self.edits(each)]
        if self.statements and not isinstance(self.statements[-1], DEFINITIONS):
            edits += self.placings(list(self.statements))
        typed = (node for node in self.nodes if isinstance(node, ast.expr))
        others = {(self.start(n), self.end(n)) for n in typed if not self._may_be(n, int, float)}
        for edit in edits:
            if (edit.start, edit.end) not in others or edit.replacement[-3:] not in ("+ 1", "- 1"):
                yield edit
        for node in self.nodes:
            if isinstance(node, ast.stmt):
                yield from self._of_statement(node)
            elif isinstance(node, ast.expr):
                yield from self._of_expression(node)

    def _of_statement(self, node: ast.stmt) -> Iterator[Edit]:
        value = getattr(node, "value", None)
        said, margin = self.source(value) if value else "", self._margin(node)
        if owner := self._changed_in_place(value):
            if isinstance(node, ast.Return):
                yield from self._to(node, f"{said}\n{margin}return {owner}")
            elif isinstance(node, ast.Assign):
                target = self.source(node.targets[0])
                yield from self._to(node, said, f"{said}\n{margin}{target} = {owner}")
        if isinstance(node, ast.Expr) and not is_text(node) and not is_print(value):
            names = [
                n.id
                for n in ast.walk(node)
                if isinstance(n, ast.Name) and n.id not in vars(builtins)
            ]
            if not owner:
                yield from self._to(node, f"return {said}")
                yield from self._to(node, *(f"{name} = {said}" for name in names[:1]))
        elif isinstance(node, ast.Assign):
            target = self.source(node.targets[0])
            added = re.sub(r"^\+ *", "", said)
            yield from self._to(node, f"{target} += {added}")
            if isinstance(value, ast.BinOp) and target in self._names_in(value):
                yield from self._to(value, self.source(value.right), kind="rare")
        elif isinstance(node, ast.AugAssign):
            target = self.source(node.target)
            sign = "-=" if isinstance(node.op, ast.Add) else "+="
            yield from self._to(
                node, *(f"{target} {x}" for x in (f"+= [{said}]", f"= {said}", f"{sign} {said}"))
            )
            others = (f"*= {said}", "+= 1", f"= {said} + {target}")
            yield from self._to(node, *(f"{target} {x}" for x in others), kind="rare")
        elif isinstance(node, ast.Return) and value:
            yield from self._to(node, f"print({said})", "break", "continue")
            yield from self._to(node, *[said] * isinstance(value, ast.Call))
        elif isinstance(node, ast.For):
            items = self.source(node.iter)
            inner = re.sub(r"^range\((?:0, *)?len\((.*)\)\)$", r"\1", items)
            yield from self._to(node.iter, inner)
            if not items.startswith("range("):
                yield from self._wrapped(node.iter, ("$[:]", "$[1:]", "range(len($))"))
            elif isinstance(node.iter, ast.Call) and len(node.iter.args) in (1, 2):
                end = self.source(node.iter.args[-1])
                bounds = (end, f"1, {end}", f"2, {end}", f"1, {end} + 1")
                yield from self._to(node.iter, *(f"range({each})" for each in bounds))
            yield from self._wrapped(node.iter, ["$[::-1]"], "making_up")
        elif isinstance(node, ast.If):
            yield from self._to(node.test, f"not ({self.source(node.test)})")
            if self.source(node).startswith("if"):
                yield Edit(
                    "common_error", node.lineno, self.start(node), self.start(node) + 2, "while"
                )
        if isinstance(node, ast.For | ast.While):
            yield from self._else_of_the_loop(node)

    def _changed_in_place(self, value: ast.AST | None) -> str:
        method = value.func if isinstance(value, ast.Call) else None
        is_such = isinstance(method, ast.Attribute) and method.attr in IN_PLACE
        return self.source(method.value) if is_such and isinstance(method, ast.Attribute) else ""

    def _else_of_the_loop(self, loop: ast.For | ast.While) -> Iterator[Edit]:
        """An `else` that answers on the first round, and belongs after the last."""
        last = loop.body[-1]
        while isinstance(last, ast.If) and last.orelse:
            above, last = last.body[-1], last.orelse[-1]
            if not isinstance(last, ast.If):
                start, line = (
                    self.line_starts[above.end_lineno or 0],
                    self._margin(loop) + self.source(last),
                )
                yield Edit("common_error", last.lineno, start, self.end(last), line)

    def _of_expression(self, node: ast.expr) -> Iterator[Edit]:
        if isinstance(node, ast.BinOp):
            for old, new in _OPERATORS.get(type(node.op), ()):
                yield self._between("common_error", node.left, node.right, old, new)
            if isinstance(node.op, ast.Add | ast.Sub | ast.Div | ast.Mod):
                yield self._swapped(node.left, node.right)
            yield from self._bracketed(node)
        elif isinstance(node, ast.Attribute) and node not in self._called:
            yield from self._to(node, *[f"{self.source(node)}()"] * (node.attr in METHODS))
        elif isinstance(node, ast.Compare):
            left, right = node.left, node.comparators[0]
            if self.source(right) in ("()", "[]", '""', "''", "{}", "None", "False"):
                is_equal = isinstance(node.ops[0], ast.Eq | ast.Is)
                yield from self._to(node, "not " * is_equal + self.source(left))
            else:
                for old, new in _OPERATORS.get(type(node.ops[0]), ()):
                    yield self._between("common_error", left, right, old, new)
        elif isinstance(node, ast.BoolOp) and isinstance(node.values[0], ast.Compare):
            # `x == 1 or 2` is always true.
            first = node.values[0]
            asked = self.text[self.start(first) : self.start(first.comparators[0])]
            bare = [other for other in node.values if not isinstance(other, ast.Compare)]
            edits = [self._replace(self.kind, each, asked + self.source(each)) for each in bare]
            yield from [joined(self.text, edits)] if edits else ()
        elif isinstance(node, ast.List | ast.Tuple) and len(node.elts) < 2:
            inside = "".join(map(self.source, node.elts))
            twin = (
                f"[{inside}]" if isinstance(node, ast.Tuple) else f"({inside}{',' * bool(inside)})"
            )
            yield from self._to(node, twin, *[inside] * bool(inside))
        elif isinstance(node, ast.List | ast.Tuple) and len(node.elts) < 5:
            yield from (self._swapped(*pair) for pair in pairwise(node.elts))
        elif isinstance(node, ast.FormattedValue) and not node.format_spec:
            yield from self._wrapped(node.value, ("$:.2f", "$:.1f"), "rare")
        elif isinstance(node, ast.Call):
            yield from self._of_call(node)
        elif isinstance(node, ast.Constant | ast.JoinedStr):
            yield from self._of_quotes(node)

    def _bracketed(self, node: ast.BinOp) -> Iterator[Edit]:
        """A sum that was meant to be worked out before the product beside it."""
        left, right = node.left, node.right
        while isinstance(right, ast.BinOp):
            right = right.left
        last = left.right if isinstance(left, ast.BinOp) else left
        for a, b in ((left, right), (last, node.right)):
            if isinstance(node.op, ast.Add | ast.Sub) and (a, b) != (node.left, node.right):
                start, end = self.start(a), self.end(b)
                yield Edit(self.kind, node.lineno, start, end, f"({self.text[start:end]})")

    def _of_call(self, node: ast.Call) -> Iterator[Edit]:
        called, text = self.source(node.func), self.source(node)
        owner, dot, name = called.rpartition(".")
        if name in _CONFUSED:
            yield from self._to(node.func, owner + dot + _CONFUSED[name])
        if name in ("sort", "sorted") and "reverse" not in text:
            yield from self._to(
                node, f"{text[:-1]}{', ' * bool(node.args or node.keywords)}reverse=True)"
            )
        if name in ("sort", "reverse") and owner:
            rest = "".join(f", {self.source(keyword)}" for keyword in node.keywords)
            yield from self._to(
                node, f"sorted({owner}{rest})" if name == "sort" else f"{owner}[::-1]"
            )
            if name == "reverse" and owner.startswith("list("):  # It was text, and is to stay so.
                yield from self._to(node, f"{owner[5:-1]}[::-1]")
        elif called in _WRAPPERS and node.args:
            yield from self._to(node, self.source(node.args[0]))
        elif called == "reversed" and node.args:
            yield from self._to(
                node, *(e.replacement for e in self._wrapped(node.args[0], ["$[::-1]"]))
            )
        elif name == "pop" and not node.args:
            yield from self._to(node, f"{called}(0)")
        elif called == "input":
            yield from self._to(node, f"int({text})", f"float({text})")
        if node.args and isinstance(node.args[-1], ast.Lambda) and name in ("sort", "sorted"):
            yield from self._wrapped(node.args[-1], ["key=$"])
        yield from (self._swapped(*pair) for pair in pairwise(node.args[:4]))

    def _of_quotes(self, node: ast.expr) -> Iterator[Edit]:
        """A variable in quotes, or in the braces of a text that lacks its f."""
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if node.value.isidentifier() and self._named(node.value):
                yield from self._to(node, node.value)
            elif re.search(r"\{[^\W\d].*\}", node.value):
                yield from self._to(node, f"f{self.source(node)}")
