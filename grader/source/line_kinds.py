"""Kinds of line that a known mistake can point to, when no edit finds the very place."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_LOOPS = (ast.For, ast.While)
Ancestors = tuple[ast.AST, ...]
_TOP: Ancestors = (ast.Module([], []),)


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "attr", None) or getattr(function, "id", ""))


def _is_bound(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and isinstance(node.ops[0], _ORDERINGS)


def _sides(node: ast.AST) -> list[ast.expr]:
    return [node.left, *node.comparators] if isinstance(node, ast.Compare) else []


def _is_match(node: ast.AST) -> bool:
    """A test of one value against another, rather than against a size or a flag."""
    sizes = [
        s
        for s in _sides(node)
        if _called(s) == "len" or not isinstance(getattr(s, "value", ""), str | ast.AST)
    ]
    return isinstance(node, ast.Compare) and not _is_bound(node) and not sizes


def _is_write(node: ast.AST) -> bool:
    stored = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
    return stored or _called(node) in ("add", "append", "insert")


def _is_table(node: ast.AST) -> bool:
    parts = getattr(node, "elts", None) or getattr(node, "values", None) or ()
    if sum(isinstance(part, ast.Tuple | ast.List) for part in parts) > 1:
        return True
    repeated = Counter(filter(None, map(_called, parts)))
    return isinstance(node, ast.BoolOp) and max(repeated.values(), default=0) > 2


def _function_of(above: Ancestors) -> Any:
    return next((node for node in reversed(above) if isinstance(node, ast.FunctionDef)), None)


def _in_loop(above: Ancestors) -> bool:
    function = _function_of(above)
    inside = above[above.index(function) :] if function else above
    return any(isinstance(node, _LOOPS) for node in inside)


KINDS: dict[str, Callable[[Any, Ancestors], bool]] = {
    "bound": lambda node, above: _is_bound(node) and not isinstance(above[-1], ast.While),
    "zero-bound": lambda node, above: (
        _is_bound(node) and any(getattr(s, "value", None) == 0 for s in _sides(node))
    ),
    "size": lambda node, above: _called(node) == "len",
    "range": lambda node, above: (
        _called(node) == "range" and any(isinstance(a, ast.BinOp | ast.UnaryOp) for a in node.args)
    ),
    "slice": lambda node, above: (
        isinstance(node, ast.Slice) and (node.lower or node.upper) is not None
    ),
    "try": lambda node, above: isinstance(node, ast.ExceptHandler),
    "match": lambda node, above: _is_match(node),
    "lookup": lambda node, above: _called(node) in ("find", "rfind", "index", "count", "findall"),
    "reversal": lambda node, above: (
        _called(node) in ("reversed", "reverse")
        or (isinstance(node, ast.Slice) and node.step is not None)
    ),
    "write": lambda node, above: _is_write(node),
    "assignment": lambda node, above: (
        isinstance(node, ast.Assign) and _in_loop(above) and isinstance(above[-1], ast.If)
    ),
    "count": lambda node, above: (
        isinstance(node, ast.AugAssign) and not isinstance(above[-1], ast.While)
    ),
    "result": lambda node, above: isinstance(node, ast.Dict) and bool(node.keys),
    "table": lambda node, above: _is_table(node),
    "outer-loop": lambda node, above: (
        isinstance(node, _LOOPS)
        and not _in_loop(above)
        and any(isinstance(n, _LOOPS) for n in ast.walk(node) if n is not node)
    ),
    "loop": lambda node, above: isinstance(node, _LOOPS),
    "break": lambda node, above: isinstance(node, ast.Break),
    "early-return": lambda node, above: isinstance(node, ast.Return) and _in_loop(above),
    "last-return": lambda node, above: (
        isinstance(node, ast.Return) and isinstance(above[-1], ast.FunctionDef)
    ),
    "recursion": lambda node, above: _called(node) == getattr(_function_of(above), "name", None),
    "base-case": lambda node, above: (
        isinstance(node, ast.If)
        and getattr(getattr(node.body[0], "value", None), "value", None) is True
    ),
}


def lines_of_kind(nodes: Sequence[ast.AST], kind: str, above: Ancestors = _TOP) -> Iterator[int]:
    for node in nodes:
        if KINDS[kind](node, above) and hasattr(node, "lineno"):
            yield node.lineno
        yield from lines_of_kind(list(ast.iter_child_nodes(node)), kind, (*above, node))
