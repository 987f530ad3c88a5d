"""What each family of errors works from, and with."""

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from grader.repair.ingredients import Ingredients
from grader.source.edits import ATOMS, Edit, Editor
from grader.source.statements import DEFINITIONS, bound_names, is_text

_WITH_ITEMS = (str, list, tuple, dict, set)
METHODS = sorted({name for kind in _WITH_ITEMS for name in dir(kind) if name[0] != "_"})
# Functions, methods and classes of node, with a value such as they give.
_RESULTS: list[tuple[str, object]] = [
    ("len int float ord abs round sum count index find", 0),
    ("str chr input join lower upper strip replace JoinedStr", "a"),
    ("list sorted split range List ListComp", []),
    ("tuple Tuple", ()),
    ("Compare BoolOp", True),
    ("append sort reverse remove extend insert print", None),
]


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
    constants: Collection[str] = ()  # the names that the program may use without defining them
    values: Mapping[str, Sequence[Any]] = {}  # for each variable, one of each type that it has held
    borrowed: Ingredients = Ingredients()


class CommonErrors(Editor, ABC):
    kind = "common_error"  # of its edits, unless one says otherwise

    def __init__(
        self,
        text: str,
        statements: Sequence[ast.stmt],
        nodes: Sequence[ast.AST],
        clues: Clues,
    ) -> None:
        super().__init__(text)
        self.statements, self.nodes, self.clues = statements, nodes, clues
        self.functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        self._variables_of: dict[ast.FunctionDef | None, list[str]] = {}

    @abstractmethod
    def undone(self) -> Iterator[Edit]: ...

    @cached_property
    def _called(self) -> set[ast.expr]:
        return {node.func for node in self.nodes if isinstance(node, ast.Call)}

    def _to(self, node: ast.AST, *texts: str, kind: str = "") -> Iterator[Edit]:
        return (self._replace(kind or self.kind, node, text) for text in texts)

    def _wrapped(self, node: ast.expr, wrappers: Iterable[str], kind: str = "") -> Iterator[Edit]:
        """In a wrapper, `$` stands for the expression. Those that cannot take it are left out."""
        text = self.source(node)
        closed = text if isinstance(node, ATOMS) else f"({text})"
        fitting = (each for each in wrappers if self._fits(node, each))
        texts = (each.replace("$", closed if each[0] == "$" else text, 1) for each in fitting)
        return self._to(node, *texts, kind=kind)

    def _fits(self, node: ast.expr, wrapper: str) -> bool:
        if method := re.match(r"\$\.(\w+)", wrapper):
            return self._may_be(node, *(each for each in _WITH_ITEMS if hasattr(each, method[1])))
        if re.match(r"\$\[|(len|sorted|sum|list|tuple|set|max|min)\(", wrapper):
            return self._may_be(node, *_WITH_ITEMS)
        return self._may_be(node, int, float) or not re.match(r"\$ |abs|round", wrapper)

    def _may_be(self, node: ast.expr, *types: type) -> bool:
        return not (own := self._types(node)) or not own.isdisjoint(types)

    def _types(self, node: ast.expr) -> set[type]:
        """Empty if there is no telling."""
        return set(map(type, samples_of(node, self.clues.values)))

    def _names_in(self, node: ast.AST) -> list[str]:
        names = (each.id for each in ast.walk(node) if isinstance(each, ast.Name))
        return [name for name in dict.fromkeys(names) if name in self.clues.values]

    def _first(self, function: ast.FunctionDef) -> ast.stmt:
        return next((s for s in function.body if not is_text(s)), function.body[0])

    def _all(self, nodes: Sequence[Any], replacement: str) -> Iterator[Edit]:
        """One edit that puts the same text in the place of each node."""
        if nodes:
            yield joined(self.text, [self._replace(self.kind, node, replacement) for node in nodes])

    def _before(self, node: ast.stmt, *lines: str) -> Edit:
        start, margin = self.start(node), self._margin(node)
        return Edit(self.kind, node.lineno, start, start, "".join(f"{x}\n{margin}" for x in lines))

    def _after(self, node: ast.stmt, *lines: str) -> Edit:
        last, margin = node.end_lineno or node.lineno, self._margin(node)
        end = self.line_starts[last] - 1
        return Edit(self.kind, last, end, end, "".join(f"\n{margin}{x}" for x in lines))

    def _named(self, name: str) -> list[ast.Name]:
        return [node for node in self.nodes if isinstance(node, ast.Name) and node.id == name]

    def _scope_at(self, line: int) -> ast.FunctionDef | None:
        around = [f for f in self.functions if f.lineno <= line <= (f.end_lineno or 0)]
        return max(around, key=lambda function: function.lineno, default=None)

    def _variables(self, function: ast.FunctionDef | None) -> list[str]:
        if function not in self._variables_of:
            body = function.body if function else self.statements
            own = {n for s in body if not isinstance(s, DEFINITIONS) for n in bound_names(s)}
            given = [each.arg for each in (function.args.args if function else ())]
            self._variables_of[function] = [*given, *sorted(own.difference(given))]
        return self._variables_of[function]


def joined(text: str, edits: Iterable[Edit]) -> Edit:
    """One edit that makes them all. They do not overlap."""
    whole, *rest = sorted(edits, key=lambda edit: edit.start)
    for edit in rest:
        both = whole.replacement + text[whole.end : edit.start] + edit.replacement
        whole = whole._replace(end=edit.end, replacement=both)
    return whole


def samples_of(node: ast.expr, values: Mapping[str, Sequence[Any]]) -> Sequence[Any]:
    """Values of the types that an expression is likely to have. No code of the student's runs."""
    if isinstance(node, ast.Constant):
        return [node.value]
    if isinstance(node, ast.Name):
        return values.get(node.id, ())
    if isinstance(node, ast.Subscript):
        wholes = [each for each in samples_of(node.value, values) if type(each) in _WITH_ITEMS]
        if isinstance(node.slice, ast.Slice):
            return wholes
        items = (list(each.values() if type(each) is dict else each) for each in wholes)
        place = getattr(node.slice, "value", None)
        part = slice(place, place + 1) if type(place) is int else slice(3)
        return [item for each in items for item in each[part]]
    if isinstance(node, ast.BinOp):
        is_sum = isinstance(node.op, ast.Add | ast.Mult | ast.Mod)
        return samples_of(node.left, values) if is_sum else [0]
    called = node.func if isinstance(node, ast.Call) else None
    name = getattr(called, "id", None) or getattr(called, "attr", type(node).__name__)
    return [sample for names, sample in _RESULTS if name in names.split()]
