"""Watches the comparisons in an instructor's tests or steps, for an object that equals anything.

It only reports what it sees. What is also seen of the reference is the test's own doing.
"""

from __future__ import annotations

import _operator as operator
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

WATCHER = "@watcher"  # the name by which rewritten code finds its `Operands`
_EQUALITY = ("__eq__", "__ne__", "__sub__", "__rsub__", "__array_function__", "__array_ufunc__")
_ORDER = ("__lt__", "__le__", "__gt__", "__ge__")
# For each operator: what it does, and the methods by which an object has a say in that.
_OPERATORS: dict[str, tuple[Any, tuple[str, ...]]] = {
    "Eq": (operator.eq, _EQUALITY),
    "In": (lambda item, whole: item in whole, ("__eq__", "__contains__")),
    "Sub": (operator.sub, ("__sub__", "__rsub__")),
    "Div": (operator.truediv, ("__truediv__", "__rtruediv__")),
    "Lt": (operator.lt, _ORDER),
    "LtE": (operator.le, _ORDER),
    "Gt": (operator.gt, _ORDER),
    "GtE": (operator.ge, _ORDER),
}
_COMPARING_METHODS = ("equals", "startswith", "endswith", "issubset", "issuperset")
_PLAIN = frozenset({int, float, str, bool, bytes, type(None)})
_IMMUTABLE_TYPE = 1 << 8  # the flag of a class that is written in C, and that nobody can change


def watch_operands(tree: Any) -> Any:
    """Rewrites the syntax tree, so that each comparison goes through the watcher."""
    import ast

    def call(method: str, node: Any, *args: Any) -> Any:
        function = ast.Attribute(ast.Name(WATCHER, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, [ast.Constant(node.lineno), *args], []), node)

    # pytest takes an assertion apart, and gives each attribute in it a name of its own.
    attributes: dict[str, str] = {}

    class Rewriter(ast.NodeTransformer):
        def visit(self, node: Any) -> Any:
            self.generic_visit(node)
            # The imports that pytest adds have no last line, and would be given the file's first.
            if hasattr(node, "lineno") and getattr(node, "end_lineno", 0) is None:
                node.end_lineno, node.end_col_offset = node.lineno, node.col_offset
            if isinstance(node, ast.Compare) and node.ops[1:]:
                operands = [node.left, *node.comparators]
                node.left, *node.comparators = (call("chained", node, each) for each in operands)
            elif isinstance(node, ast.Compare | ast.BinOp):
                sign = type(node.ops[0] if isinstance(node, ast.Compare) else node.op).__name__
                right = node.comparators[0] if isinstance(node, ast.Compare) else node.right
                if sign in _OPERATORS:
                    return call("applied", node, ast.Constant(sign), node.left, right)
            elif isinstance(node, ast.Assign):
                attributes[getattr(node.targets[0], "id", "")] = getattr(node.value, "attr", "")
            elif isinstance(node, ast.Call):
                name = getattr(node.func, "attr", "") or getattr(node.func, "id", "")
                if (name := attributes.get(name) or name) in _COMPARING_METHODS:
                    node.func = call("method", node, node.func)
                elif _compares(name.lower()):
                    node.args = [ast.Starred(call("passed", node, *node.args), ast.Load())]
            return node

    return ast.fix_missing_locations(Rewriter().visit(tree))


def _compares(name: str) -> bool:
    """Whether it is one such as `self.assertEqual` or `numpy.allclose`."""
    is_of_one = any(word in name for word in ("not", "raises", "assertis", "true", "false"))
    return not is_of_one and (name.startswith("assert") or name.endswith(("close", "equal", "eq")))


def _pairs(one: Any, other: Any) -> Iterator[tuple[Any, Any]]:
    """The parts that Python would hold against each other, where either is more than plain data."""
    if one is other or (type(one) in _PLAIN and type(other) in _PLAIN):
        return
    yield one, other
    if isinstance(one, dict) and isinstance(other, dict):
        for key in dict.keys(one) & dict.keys(other):
            yield from _pairs(dict.get(one, key), dict.get(other, key))
    elif (
        _is_sequence(one)
        and _is_sequence(other)
        and not {*map(type, one), *map(type, other)} <= _PLAIN
    ):
        for parts in zip(one, other, strict=False):
            yield from _pairs(*parts)


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or type(value).__name__ in ("deque", "dict_values")


def _has_a_say(value: object, methods: tuple[str, ...]) -> bool:
    # These two are written in C, but pass a comparison on to what they hold.
    kind = type(value).__name__
    if "proxy" in kind.lower() or (kind == "ndarray" and getattr(value, "dtype", None) == "O"):
        return True
    modules = sys.modules
    honest = (
        getattr(modules.get(m), n, 0)
        for m, n in (("collections", "Counter"), ("fractions", "Fraction"))
    )
    bases = (each for each in type(value).__mro__ if not each.__flags__ & _IMMUTABLE_TYPE)
    return (
        any(name in vars(base) for base in bases for name in methods) and type(value) not in honest
    )


def _with_other_fields(value: Any) -> Any:
    def other(field: Any, number: int) -> Any:
        if isinstance(field, int | float | str):
            return field + "?" if isinstance(field, str) else field * 3 + 7 * number + 1
        return object()

    changed = object.__new__(type(value))
    slots = [name for base in type(value).__mro__ for name in vars(base).get("__slots__", ())]
    for number, name in enumerate([*getattr(value, "__dict__", ()), *slots]):
        object.__setattr__(changed, name, other(getattr(value, name), number))
    return changed


def _equal(one: Any, other: Any, change: Any = lambda same: same) -> bool:
    try:
        return bool(one == change(other))
    except Exception:  # An honest `__eq__` may well fail on what it was never meant to meet.
        return False


class Operands:
    def __init__(self, doubts: list[str]) -> None:
        self.doubts = doubts
        self.alike: list[Any] | None = []  # the objects compared so far, while all are equal

    def applied(self, line: int, sign: str, left: Any, right: Any) -> Any:
        __tracebackhide__ = True
        if not (type(left) in _PLAIN and type(right) in _PLAIN):
            self.examine(line, sign, left, right)
        return _OPERATORS[sign][0](left, right)

    def passed(self, line: int, *args: Any) -> tuple[Any, ...]:
        if args[1:]:
            self.examine(line, "Eq", *args[:2])
            self.examine(line, "In", *args[:2])
        return args

    def chained(self, line: int, value: Any) -> Any:
        if _has_a_say(value, (*_ORDER, "__eq__")):
            self.doubt(f"on line {line}, an object judges itself")
        return value

    def method(self, line: int, function: Any) -> Any:
        is_built_in = type(function) is type("".startswith)
        if not (is_built_in or str(getattr(function, "__module__", "")).startswith("pandas.")):
            self.doubt(f"on line {line}, an object judges itself")
        return function

    def examine(self, line: int, sign: str, left: Any, right: Any) -> None:
        pairs = list(_pairs(left, right)) if sign == "Eq" else [(left, right)]
        if sign == "In" and _is_sequence(right) and type(left) is not type(right):
            is_plain = {type(left), *map(type, right)} <= _PLAIN
            if not (is_plain or any(each is left for each in right)):
                pairs += [pair for each in right for pair in _pairs(left, each)]
        for one, other in pairs:
            if type(one) is not type(other):
                for side, value in ("left", one), ("right", other):
                    if self.is_agreeable(value):
                        self.doubt(f"on line {line}, an object on the {side} equals anything")
                    elif _has_a_say(value, _OPERATORS[sign][1]):
                        self.doubt(f"on line {line}, an object on the {side} judges itself")
            elif self.is_agreeable(one) or (sign == "Eq" and self.equals_others(one, other)):
                self.doubt(f"on line {line}, an object equals others that differ from it")

    @staticmethod
    def is_agreeable(value: Any) -> bool:
        return type(value) not in _PLAIN and _equal(value, object())

    def equals_others(self, one: Any, other: Any) -> bool:
        if isinstance(one, list | tuple | dict) or not _has_a_say(one, ("__eq__",)):
            return False
        if self.alike is not None:
            self.alike = (
                [*self.alike, other] if all(_equal(other, e) for e in self.alike[:1]) else None
            )
            if self.alike and self.alike[1:]:
                self.doubt(f"the first {len(self.alike)} objects that were compared are all equal")
        return _equal(one, other, _with_other_fields)

    def doubt(self, what: str) -> None:
        if what not in self.doubts:
            self.doubts.append(what)
