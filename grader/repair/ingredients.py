"""The small parts of right programs that an edit may borrow, where no whole line would fit."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple, TypeVar

from grader.source.statements import nodes_in

MOST_OF_EACH = 6
_HOLE = ast.Name("$")
_PLAIN = {"len", "str", "int", "float", "abs", "sorted", "round", "sum", "max", "min", "list"}
T = TypeVar("T")


class Ingredients(NamedTuple):
    constants: Sequence[object] = ()
    wrappers: Sequence[str] = ()  # expressions round a `$`, such as `round($, 2)`
    arguments: Sequence[tuple[str, str]] = ()  # a function, and all but its first argument


def ingredients_of(nodes: Sequence[ast.AST]) -> Ingredients:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return Ingredients(
        _commonest(each for each in values if each not in (0, 1, None) and len(repr(each)) < 40),
        _commonest(ast.unparse(each) for node in nodes for each in _with_a_hole(node)),
        _commonest(each for node in nodes for each in _further_arguments(node)),
    )


def _commonest(items: Iterable[T]) -> list[T]:
    return [item for item, _ in Counter(items).most_common(MOST_OF_EACH)]


def _stand_alone(nodes: Iterable[ast.AST]) -> bool:
    inner = nodes_in(nodes)
    known = _PLAIN | {each.arg for each in inner if isinstance(each, ast.arg)}
    return all(each.id in known for each in inner if isinstance(each, ast.Name))


def _with_a_hole(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp) and isinstance(node.right, ast.Constant):
        yield ast.BinOp(_HOLE, node.op, node.right)
    elif isinstance(node, ast.Subscript) and _stand_alone([node.slice]):
        yield ast.Subscript(_HOLE, node.slice)
    elif isinstance(node, ast.Call):
        call = copy(node)
        if isinstance(node.func, ast.Attribute):
            call.func = ast.Attribute(_HOLE, node.func.attr)
            yield from [call] * _stand_alone([*node.args, *node.keywords])
        elif node.args and _stand_alone([node.func, *node.args[1:], *node.keywords]):
            call.args = [_HOLE, *node.args[1:]]
            yield call


def _further_arguments(node: ast.AST) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.Call):
        rest = [*node.args[isinstance(node.func, ast.Name) :], *node.keywords]
        if rest and _stand_alone(rest):
            yield ast.unparse(node.func).rpartition(".")[2], ", ".join(map(ast.unparse, rest))
