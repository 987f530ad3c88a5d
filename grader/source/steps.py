"""The statements that an instructor writes as a case's steps."""

import ast
import textwrap
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any

from grader.source.containedness import is_self_contained, may_keep_state
from grader.source.imports import imported
from grader.source.parsing import compiled, parse
from grader.source.statements import bound_names
from grader.source.usage import globals_used

STEP_FILE = "<step>"


def split_steps(text: str) -> tuple[str, ...]:
    """Raises SyntaxError."""
    text = textwrap.dedent(text)
    return tuple(
        ast.unparse(s)
        if getattr(s, "decorator_list", ())
        else ast.get_source_segment(text, s) or ""
        for s in parse(text)[0]
    )


def plain_arguments(text: str, function: str | None = None) -> list[Any] | None:
    """If it calls the function with plain values and no keyword, those values."""
    try:
        call = ast.parse(text.strip(), mode="eval").body
        if isinstance(call, ast.Call) and not call.keywords:
            is_it = function is None or ast.unparse(call.func) == function
            return [ast.literal_eval(argument) for argument in call.args] if is_it else None
    except (SyntaxError, ValueError, TypeError):
        pass
    return None


def _take_changeable(statement: ast.stmt) -> list[Any]:
    """A call's lists, dicts and sets, each of which gives way to `_given[n]`."""
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        return []
    values: list[Any] = []

    def taken(node: ast.expr) -> ast.expr:
        if not isinstance(node, ast.List | ast.Dict | ast.Set):
            return node
        try:
            values.append(ast.literal_eval(node))
        except (ValueError, TypeError):
            return node
        return ast.parse(f"_given[{len(values) - 1}]", mode="eval").body

    call.args = list(map(taken, call.args))
    for keyword in call.keywords:
        keyword.value = taken(keyword.value)
    return values


def changeable_arguments(step: str) -> list[Any]:
    """What a call could change that no later step can look at, since it has no name."""
    return _take_changeable(ast.parse(step).body[0])


@lru_cache(maxsize=8192)
def step_code(
    step: str, rewrite: Callable[[Any], Any] = lambda tree: tree
) -> tuple[CodeType, tuple[str, ...]]:
    """The code for `eval`, with `_given` for its changeable arguments; and the names it binds."""
    module = ast.parse(step, STEP_FILE)
    _take_changeable(statement := module.body[0])
    binds = tuple(sorted(bound_names(statement)))
    if isinstance(statement, ast.Expr):
        whole = ast.fix_missing_locations(ast.Expression(statement.value))
        return compiled(rewrite(whole), file=STEP_FILE, mode="eval"), binds
    return compiled(rewrite(module), file=STEP_FILE), binds


@lru_cache(maxsize=8192)
def _names_in(step: str) -> tuple[set[str], set[str]]:
    """Those that it binds, and those that it uses."""
    (statement,) = ast.parse(step).body
    inner = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    return bound_names(statement), globals_used(statement) - inner


@lru_cache(maxsize=8192)
def leaves_nothing(step: str) -> bool:
    """Whether it can touch no file, and change nothing but its own variables and their objects."""
    tree = ast.parse(step)
    return is_self_contained(list(ast.walk(tree)), ()) and not may_keep_state(tree)


@lru_cache(maxsize=8192)
def _imports_of(step: str) -> frozenset[str]:
    return imported(ast.walk(ast.parse(step)))


def imports_in(steps: Iterable[str]) -> set[str]:
    return {module for step in steps for module in _imports_of(step)}


def names_needed(steps: Iterable[str]) -> list[str]:
    """The names that the steps use, and do not define."""
    known: set[str] = set()
    needed: list[str] = []
    for bound, used in map(_names_in, steps):
        known |= bound
        needed += sorted(used - known)
    return list(dict.fromkeys(needed))


@lru_cache(maxsize=8192)
def functions_called(step: str) -> frozenset[str]:
    calls = (node.func for node in ast.walk(ast.parse(step)) if isinstance(node, ast.Call))
    return frozenset(getattr(each, "id", None) or getattr(each, "attr", "") for each in calls)


@lru_cache(maxsize=8192)
def outermost_call(step: str) -> str:
    """The function or method whose result is the step's value, if there is one."""
    statement = ast.parse(step).body[0]
    if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)):
        return ""
    return getattr(statement.value.func, "id", None) or getattr(statement.value.func, "attr", "")


@lru_cache(maxsize=8192)
def is_part_of(step: str, other: str) -> bool:
    """Whether the other step works out this one's expression again, and goes on from there."""
    whole = ast.parse(other).body[0]
    parts = (node for node in ast.walk(whole) if node not in (whole, getattr(whole, "value", 0)))
    return ast.unparse(ast.parse(step)) in map(ast.unparse, parts)


def with_other_variables(steps: Sequence[str], kept: Collection[str]) -> list[str]:
    """The same steps, with _2 after the name of each variable that they assign to."""
    trees = [ast.parse(step) for step in steps]
    names = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}.difference(kept)
    for node in (node for node in names if node.id in own):
        node.id += "_2"
    return list(map(ast.unparse, trees))


@lru_cache(maxsize=8192)
def compares(step: str) -> bool:
    return any(isinstance(node, ast.Compare) for node in ast.walk(ast.parse(step)))
