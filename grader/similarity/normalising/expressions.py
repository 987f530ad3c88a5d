"""Turns Python's expressions into terms, with one spelling for each."""

import ast
import builtins
import re
from collections import ChainMap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from grader.similarity.normalising.algebra import (
    NONE,
    ONE,
    ZERO,
    arithmetic,
    comparison,
    conjunction,
    constant,
    negation,
)
from grader.similarity.normalising.trees import VARIABLE, Term, variable
from grader.source.parsing import STRING_OR_COMMENT
from grader.source.salvaging import TooDeepError

MOST_DEPTH = 120
_BUILT_IN = {name: Term(name) for name in (*vars(builtins), "exit", "quit")}
_EMPTY = {"list": Term("List"), "tuple": Term("List"), "dict": Term("Dict"), "str": Term("''")}
_SET_ATTRIBUTE = re.compile(r"\.(\w+) *=(?!=)")
_METHOD = re.compile(r"\bdef +(\w+) *\( *(?:self|cls)\b")


class Expressions:
    """Knows what each name means at the place that is being read."""

    def __init__(self, text: str) -> None:
        self.names: ChainMap[str, Term] = ChainMap({}, _BUILT_IN)
        code = re.sub(STRING_OR_COMMENT, "", text)
        self.own_attributes = {*_SET_ATTRIBUTE.findall(code), *_METHOD.findall(code)}
        self.depth = 0
        self._scopes = count(1)

    @contextmanager
    def scope(self, names: Iterable[str]) -> Iterator[None]:
        number = next(self._scopes)
        self.names = self.names.new_child({name: variable(f"{number} {name}") for name in names})
        yield
        self.names = self.names.parents

    def named(self, name: str) -> Term:
        for names in self.names.maps:
            if name in names:
                return names[name]
        return variable(name)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MOST_DEPTH:
            raise TooDeepError

    def term(self, node: ast.AST | None) -> Term:
        if isinstance(node, ast.Name):
            return self.named(node.id)
        if isinstance(node, ast.Constant):
            return constant(node.value)
        if node is None:
            return NONE
        self.descend()
        term = self._compound(node)
        self.depth -= 1
        return term

    def _compound(self, node: ast.AST) -> Term:
        match node:
            case ast.Subscript(value, index):
                return Term("item", [self.term(value), self.term(index)])
            case ast.Call():
                return self._call(node)
            case ast.BinOp(left, op, right):
                return arithmetic(type(op).__name__, self.term(left), self.term(right))
            case ast.Compare(left, ops, others):
                terms = [self.term(each) for each in (left, *others)]
                kinds = [type(op).__name__ for op in ops]
                return conjunction(map(comparison, kinds, terms, terms[1:]))
            case ast.BoolOp(ast.And(), values):
                return conjunction([self.term(value) for value in values])
            case ast.BoolOp(ast.Or(), values):
                return negation(conjunction([negation(self.term(value)) for value in values]))
            case ast.UnaryOp(ast.Not(), operand):
                return negation(self.term(operand))
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return constant(-number)
            case ast.Attribute(value, name):
                if name in self.own_attributes:
                    return Term("member", [self.term(value), variable(f".{name}")])
                owner = self.term(value)
                if owner.label.startswith("module "):
                    return Term(f"{owner.label}.{name}")
                return Term(f".{name}", [owner])
            case ast.List([ast.Starred(value)]):
                return Term("list()", [self.term(value)])
            case ast.List(items) | ast.Tuple(items):
                return _table(Term("List", [self.term(item) for item in items]))
            case ast.Set(items):
                return _table(Term("Set", [self.term(item) for item in items]))
            case ast.Dict(keys, values):
                entries = zip(map(self.term, keys), map(self.term, values), strict=True)
                return _table(Term("Dict", [Term("entry", entry) for entry in entries]))
            case ast.Slice(lower, upper, step):
                start = self.term(lower) if lower else ZERO
                return Term("Slice", [start, self.term(upper), self.term(step) if step else ONE])
            case ast.IfExp(test, body, orelse):
                when, branches = self.term(test), [self.term(body), self.term(orelse)]
                if when.label == "not":
                    when, branches = negation(when), branches[::-1]
                return Term("choice", [when, *branches])
            case ast.Lambda(arguments, body):
                with self.scope(parameters(arguments)):
                    return Term("Lambda", [self.term(body)])
            case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                with self.scope(name for each in node.generators for name in stored(each.target)):
                    return Term("comprehension", self._children(node))
        return Term(type(node).__name__, self._children(node))

    def _children(self, node: ast.AST) -> list[Term]:
        children = ast.iter_child_nodes(node)
        return [self.term(child) for child in children if not isinstance(child, ast.expr_context)]

    def _call(self, node: ast.Call) -> Term:
        function = self.term(node.func)
        arguments = [self.term(argument) for argument in node.args]
        if function.label in (VARIABLE, "member"):  # Its parameters can be renamed too.
            return Term(
                "call", [function, *arguments, *(self.term(k.value) for k in node.keywords)]
            )
        for keyword in sorted(node.keywords, key=lambda each: each.arg or ""):
            arguments.append(Term(f"{keyword.arg}=", [self.term(keyword.value)]))
        if function.label in _EMPTY and not arguments:
            return _EMPTY[function.label]
        if function.label == "range" and 0 < len(arguments) < 3:
            arguments = [*arguments, ONE] if arguments[1:] else [ZERO, *arguments, ONE]
        return Term(f"{function.label}()", [*function.parts, *arguments])


def parameters(arguments: ast.arguments) -> list[str]:
    every = (*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs)
    return [each.arg for each in (*every, arguments.kwarg) if each]


def stored(target: ast.AST | None) -> list[str]:
    """The names that assigning to this target binds."""
    if isinstance(target, ast.Tuple | ast.List):
        return [name for item in target.elts for name in stored(item)]
    if isinstance(target, ast.Starred):
        return stored(target.value)
    return [target.id] if isinstance(target, ast.Name) else []


def _table(term: Term) -> Term:
    """A table of constants, such as the months, is one thing to write, however long it is."""
    if term.size > 4 and not term.variables:
        return Term("table", text=str(term.signature))
    return term
