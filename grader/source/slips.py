"""Edits that undo the slips that beginners make, led by what one failing case has shown."""

import ast
import builtins
import difflib
import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.source.edits import Edit, Editor
from grader.source.statements import bound_names, run_now

_IN_PLACE = ("append", "clear", "extend", "insert", "remove", "reverse", "sort", "add", "update")
_METHODS = sorted({name for kind in (list, str, dict, set) for name in dir(kind) if name[0] != "_"})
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
_CONVERSIONS = ("str({})", "int({})", "float({})", "list({})", "len({})", "[{}]", "range(len({}))")
_OF_AN_ANSWER = ("{}[::-1]", "list({})", "tuple({})", "{} + 1", "{} - 1", "int({})", "str({})")
_WRAPPERS = ("str", "int", "float", "list", "tuple", "set", "print", "sorted", "round", "len")


class Clues(NamedTuple):
    """What a failing case has shown."""

    function: str = ""  # the graded one
    args: Sequence[Any] = ()
    answer: str = ""  # as Python, if it is short
    keys: tuple[str, ...] = ()  # of the answer
    error: str = ""  # its class and its message
    line: int | None = None  # of the error
    texts: tuple[str, str] = ("", "")  # a line of output as it is, and as it should be
    aliases: tuple[tuple[str, str], ...] = ()  # a box's variable, and the parameter that it holds


class Slips(Editor):
    def __init__(self, text: str, statements: Sequence[ast.stmt], clues: Clues) -> None:
        super().__init__(text)
        self.statements, self.clues = statements, clues
        self.nodes = [node for statement in statements for node in ast.walk(statement)]
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]

    def undone(self) -> Iterator[Edit]:
        yield from self._of_the_error()
        yield from self._everywhere()
        for function in self.functions:
            yield from self._returns(function)
        yield from self._guards()
        for node in self.nodes:
            if isinstance(node, ast.stmt):
                yield from self._of_statement(node)
            elif isinstance(node, ast.expr):
                yield from self._of_expression(node)

    def _to(self, node: ast.AST, *texts: str) -> Iterator[Edit]:
        return (self._replace("slip", node, text) for text in texts)

    def _all(self, nodes: Sequence[Any], replacement: str) -> Iterator[Edit]:
        """One edit that puts the same text in the place of each node."""
        if ordered := sorted(nodes, key=self.start):
            ends, starts = map(self.end, ordered), map(self.start, ordered[1:])
            gaps = (self.text[end:start] for end, start in zip(ends, starts, strict=False))
            whole = replacement.join(["", *gaps, ""])
            first = ordered[0]
            yield Edit("slip", first.lineno, self.start(first), self.end(ordered[-1]), whole)

    def _before(self, node: ast.stmt, *lines: str) -> Edit:
        start, margin = self.start(node), self._margin(node)
        return Edit("slip", node.lineno, start, start, "".join(f"{x}\n{margin}" for x in lines))

    def _after(self, node: ast.stmt, line: str) -> Edit:
        last = node.end_lineno or node.lineno
        end = self.line_starts[last] - 1
        return Edit("slip", last, end, end, f"\n{self._margin(node)}{line}")

    def _named(self, name: str) -> list[ast.Name]:
        return [node for node in self.nodes if isinstance(node, ast.Name) and node.id == name]

    def _scope_at(self, line: int) -> ast.FunctionDef | None:
        around = [f for f in self.functions if f.lineno <= line <= (f.end_lineno or 0)]
        return max(around, key=lambda function: function.lineno, default=None)

    def _variables(self, function: ast.FunctionDef | None) -> list[str]:
        own = {n for s in (function.body if function else self.statements) for n in bound_names(s)}
        return [*(each.arg for each in (function.args.args if function else ())), *sorted(own)]

    def _of_the_error(self) -> Iterator[Edit]:
        error, line = self.clues.error, self.clues.line or 0
        here = [node for node in self.nodes if getattr(node, "lineno", None) == line]
        names = re.findall(r"'(\w+)'", error)
        if error.startswith(("NameError", "UnboundLocalError")) and names:
            yield from self._unknown_name(names[0], line)
        elif error.startswith("AttributeError"):
            known = _METHODS + [n.attr for n in self.nodes if isinstance(n, ast.Attribute)]
            for node in here:
                if isinstance(node, ast.Attribute) and node.attr in names[-1:]:
                    others = sorted(set(known) - {node.attr})
                    for other in difflib.get_close_matches(node.attr, others, 2):
                        yield from self._to(node, f"{self.source(node.value)}.{other}")
        if error.startswith(("TypeError", "AttributeError", "ValueError")):
            for node in here:
                if isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp):
                    is_function = any(node is getattr(each, "func", None) for each in here)
                    if not (is_function or isinstance(getattr(node, "ctx", None), ast.Store)):
                        yield from self._to(
                            node, *(c.format(self.source(node)) for c in _CONVERSIONS)
                        )
                if isinstance(node, ast.Call) and node.args:
                    given = ", ".join(map(self.source, node.args))
                    called = self.source(node.func)
                    yield from self._to(node, f"{called}[{given}]", f"{called}()")
                elif isinstance(node, ast.Subscript):
                    whole, place = self.source(node.value), self.source(node.slice)
                    yield from self._to(node, f"{whole}({place})", whole, place)
        for function in self.functions:
            if f"{function.name}() takes" in error:
                start = self.text.index("(", self.start(function)) + 1
                yield Edit(
                    "slip", function.lineno, start, start, "self" + ", " * bool(function.args.args)
                )

    def _unknown_name(self, name: str, line: int) -> Iterator[Edit]:
        scope = self._scope_at(line)
        uses = [n for n in self._named(name) if self._scope_at(n.lineno) is scope]
        known = [*(function.name for function in self.functions), *vars(builtins)]
        others = [*self._variables(scope), *difflib.get_close_matches(name, known, 2)]
        others += [f"self.{name}", repr(name), "True", "False", f"math.{name}"]
        for other in dict.fromkeys(others):
            yield from self._all(uses, other)
        body = scope.body if scope else self.statements
        first = next((s for s in body if s.lineno <= line <= (s.end_lineno or 0)), None)
        if first:
            starts = [f"{name} = {value}" for value in ("0", "[]", '""', "False", "-1", "1")]
            starts += [f"import {name}"] * (name in sys.stdlib_module_names)
            for start in (*starts, f"from math import {name}", f"global {name}"):
                yield self._before(first, start)

    def _everywhere(self) -> Iterator[Edit]:
        """One slip that is made several times over."""
        prints = [n for n in self.nodes if isinstance(n, ast.Expr) and _is_print(n.value)]
        yield from self._all(prints, "pass")
        if len(prints) > 1:
            calls = [n.value.func for n in prints if isinstance(n.value, ast.Call)]
            yield from self._all(calls, "return ")
        for variable, parameter in self.clues.aliases:
            yield from self._all(
                [n for n in self._named(variable) if self._scope_at(n.lineno)], parameter
            )
        constants = [node for node in self.nodes if isinstance(node, ast.Constant)]
        keys = [key for n in self.nodes if isinstance(n, ast.Dict) for key in n.keys]
        for text in dict.fromkeys(n.value for n in constants if isinstance(n.value, str)):
            alike = [node for node in constants if node.value == text]
            if text.capitalize() in ("None", "True", "False"):
                yield from self._all(alike, text.capitalize())
            elif text not in self.clues.keys and alike[0] in keys:
                for key in self.clues.keys:
                    yield from self._all(alike, repr(key))
        wanted = self.clues.function
        if wanted and all(function.name != wanted for function in self.functions):
            for function in self.functions:
                start, end = self.start(function), self.end(function)
                renamed = re.sub(rf"\b{function.name}\b", wanted, self.text[start:end])
                yield Edit("slip", function.lineno, start, end, renamed)

    def _returns(self, function: ast.FunctionDef) -> Iterator[Edit]:
        variables = self._variables(function)
        values = [*variables, *(f"len({each.arg})" for each in function.args.args)]
        values += ["True", "False", *[self.clues.answer] * (0 < len(self.clues.answer) < 3)]
        own = [node for statement in function.body for node in run_now(statement)]
        for node in own:
            if isinstance(node, ast.Return):
                yield from self._to(node, *(f"return {value}" for value in (*values, "None")))
                if node.value and not isinstance(node.value, ast.Constant):
                    value = self.source(node.value)
                    value = f"({value})" if isinstance(node.value, ast.BinOp | ast.Tuple) else value
                    yield from self._to(node.value, *(each.format(value) for each in _OF_AN_ANSWER))
            elif (
                isinstance(node, ast.Expr)
                and isinstance(node.value, ast.Call)
                and _is_print(node.value)
            ):
                yield from self._to(
                    node, *(f"return {self.source(a)}" for a in node.value.args[-1:])
                )
        last = next((s for s in function.body[::-1] if not _is_text(s)), function.body[-1])
        if isinstance(last, ast.Pass):
            yield from self._to(last, *(f"return {value}" for value in values))
        elif not isinstance(last, ast.Return):
            yield from (self._after(last, f"return {value}") for value in values)

    def _guards(self) -> Iterator[Edit]:
        """For an empty argument, or a zero. A guard for any other value would answer by rote."""
        graded = [each for each in self.functions if each.name == self.clues.function]
        for function in graded[-1:]:
            first = next((s for s in function.body if not _is_text(s)), function.body[0])
            step = self._margin(first).removeprefix(self._margin(function))
            for parameter, value in zip(function.args.args, self.clues.args, strict=False):
                name = parameter.arg
                if value is not False and not value and self.clues.answer:
                    test = f"{name} == 0" if isinstance(value, int | float) else f"not {name}"
                    yield self._before(first, f"if {test}:", f"{step}return {self.clues.answer}")
                if isinstance(value, list | str | tuple) and len(value) < 2:
                    yield self._before(first, f"if len({name}) <= 1:", f"{step}return {name}")

    def _of_statement(self, node: ast.stmt) -> Iterator[Edit]:
        value = getattr(node, "value", None)
        said, margin = self.source(value) if value else "", self._margin(node)
        if owner := self._changed_in_place(value):
            if isinstance(node, ast.Return):
                yield from self._to(node, f"{said}\n{margin}return {owner}")
            elif isinstance(node, ast.Assign):
                target = self.source(node.targets[0])
                yield from self._to(node, said, f"{said}\n{margin}{target} = {owner}")
        if isinstance(node, ast.Expr) and not _is_text(node) and not _is_print(value):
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
                yield Edit("slip", node.lineno, self.start(node), self.start(node) + 2, "while")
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
                yield Edit("slip", last.lineno, start, self.end(last), line)

    def _of_expression(self, node: ast.expr) -> Iterator[Edit]:
        if isinstance(node, ast.BinOp):
            for old, new in _OPERATORS.get(type(node.op), ()):
                yield self._between("slip", node.left, node.right, old, new)
            if isinstance(node.op, ast.Add | ast.Sub | ast.Div | ast.Mod):
                yield self._swapped(node.left, node.right)
        elif isinstance(node, ast.Compare):
            left, right = node.left, node.comparators[0]
            if self.source(right) in ("()", "[]", '""', "''", "{}", "None", "False"):
                is_equal = isinstance(node.ops[0], ast.Eq | ast.Is)
                yield from self._to(node, "not " * is_equal + self.source(left))
            else:
                for old, new in _OPERATORS.get(type(node.ops[0]), ()):
                    yield self._between("slip", left, right, old, new)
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


def _is_print(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def _is_text(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
