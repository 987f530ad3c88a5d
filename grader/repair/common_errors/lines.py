"""CommonErrors in one statement or expression."""

import ast
import builtins
import re
from collections.abc import Iterator

from grader.repair.common_errors.base import CommonErrors
from grader.source.edits import Edit
from grader.source.statements import is_print, is_text

_IN_PLACE = ("append", "clear", "extend", "insert", "remove", "reverse", "sort", "add", "update")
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
    ast.Div: (("/", "//"), ("/", "*")),
    ast.FloorDiv: (("//", "/"), ("//", "%")),
    ast.Mod: (("%", "//"),),
    ast.Mult: (("*", "**"), ("*", "+"), ("*", "/")),
    ast.BitXor: (("^", "**"),),
    ast.Add: (("+", "*"),),
    ast.Is: (("is", "=="),),
    ast.IsNot: (("is not", "!="),),
    ast.Eq: (("==", "<="), ("==", ">="), ("==", "<"), ("==", ">")),
    ast.Lt: (("<", ">="), ("<", "==")),
    ast.LtE: (("<=", ">="), ("<=", ">"), ("<=", "==")),
    ast.Gt: ((">", "<="), (">", "==")),
    ast.GtE: ((">=", "<="), (">=", "<"), (">=", "==")),
}
_WRAPPERS = ("str", "int", "float", "list", "tuple", "set", "print", "sorted", "round", "len")


class OfLines(CommonErrors):
    def undone(self) -> Iterator[Edit]:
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
            if isinstance(value, ast.Attribute | ast.Name):
                yield from self._to(node, f"{said}()")
            elif not owner:
                yield from self._to(node, *(f"{name} = {said}" for name in names[:1]))
        elif isinstance(node, ast.AugAssign):
            target = self.source(node.target)
            sign = "-=" if isinstance(node.op, ast.Add) else "+="
            yield from self._to(
                node, *(f"{target} {x}" for x in (f"+= [{said}]", f"= {said}", f"{sign} {said}"))
            )
        elif isinstance(node, ast.Return) and value:
            yield from self._to(node, f"print({said})", said, "break", "continue")
        elif isinstance(node, ast.For):
            items = self.source(node.iter)
            inner = re.sub(r"^range\((?:0, *)?len\((.*)\)\)$", r"\1", items)
            yield from self._to(node.iter, f"{items}[:]", f"{items}[::-1]", f"{items}[1:]", inner)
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
        is_such = isinstance(method, ast.Attribute) and method.attr in _IN_PLACE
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
            for other in node.values[1:]:
                if not isinstance(other, ast.Compare):
                    yield from self._to(other, asked + self.source(other))
        elif isinstance(node, ast.List | ast.Tuple) and len(node.elts) < 2:
            inside = "".join(map(self.source, node.elts))
            twin = (
                f"[{inside}]" if isinstance(node, ast.Tuple) else f"({inside}{',' * bool(inside)})"
            )
            yield from self._to(node, twin, *[inside] * bool(inside))
        elif isinstance(node, ast.Call):
            yield from self._of_call(node)
        elif isinstance(node, ast.Constant | ast.JoinedStr):
            yield from self._of_text(node)
            yield from self._of_quotes(node)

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
        elif called in _WRAPPERS and node.args:
            yield from self._to(node, self.source(node.args[0]))
        elif called == "input":
            yield from self._to(node, f"int({text})", f"float({text})")
        if len(node.args) == 2:
            yield self._swapped(*node.args)

    def _of_quotes(self, node: ast.expr) -> Iterator[Edit]:
        """A variable in quotes, or in the braces of a text that lacks its f."""
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if node.value.isidentifier() and self._named(node.value):
                yield from self._to(node, node.value)
            elif re.search(r"\{[^\W\d].*\}", node.value):
                yield from self._to(node, f"f{self.source(node)}")

    def _of_text(self, node: ast.expr) -> Iterator[Edit]:
        """A text that the output holds, put right as the expected line has it."""
        actual, expected = self.clues.texts
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        for text in (part.value for part in parts if isinstance(part, ast.Constant)):
            if isinstance(text, str) and text.strip() and text.strip() in actual:
                before, _, after = actual.partition(text.strip())
                if expected.startswith(before) and expected.endswith(after):
                    right = expected[len(before) : len(expected) - len(after)]
                    yield from self._to(node, self.source(node).replace(text.strip(), right, 1))
