"""Which of a file's global names each piece of it uses."""

import ast
import builtins
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.source.statements import DEFINITIONS, bound_names, nodes_in, run_now


def globals_used(node: ast.AST) -> set[str]:
    """The outside names that a statement uses, now or when a function in it is called."""
    if isinstance(node, ast.FunctionDef):
        nodes = list(ast.walk(node))
        local = {name for statement in node.body for name in bound_names(statement)}
        local |= {each.arg for each in nodes if isinstance(each, ast.arg)}
        declared = {name for each in nodes if isinstance(each, ast.Global) for name in each.names}
        return {each.id for each in nodes if isinstance(each, ast.Name)} - local | declared
    nodes = list(run_now(node))
    inner = [child for each in nodes if isinstance(each, ast.ClassDef) for child in each.body]
    inner += [each for each in nodes if isinstance(each, ast.FunctionDef)]
    names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and not inner}
    names |= {each.id for each in nodes if isinstance(each, ast.Name)}
    return names.union(*map(globals_used, inner))


def reached(
    names: Collection[str], statements: Sequence[ast.stmt], beyond: Collection[str] = ()
) -> set[str]:
    """The names, and all that their functions use in turn, but never through those `beyond`."""
    definitions: dict[str, list[ast.AST]] = {}
    for node in (node for statement in statements for node in run_now(statement)):
        if isinstance(node, DEFINITIONS):
            definitions.setdefault(node.name, []).append(node)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Name | ast.Lambda):
            for name in bound_names(node):
                definitions.setdefault(name, []).append(node.value)
    found, pending = set(names), list(names)
    while pending:
        name = pending.pop()
        for definition in () if name in beyond else definitions.get(name, ()):
            pending += (new := globals_used(definition) - found)
            found |= new
    return found


def sets_up(
    statement: ast.stmt, statements: Sequence[ast.stmt], graded: Collection[str]
) -> set[str]:
    """The names that the graded ones need, and that the statement may give a value or change."""
    needed = reached(graded, statements)
    fixed = (*DEFINITIONS, ast.Import, ast.ImportFrom)
    code = {name for each in statements if isinstance(each, fixed) for name in bound_names(each)}
    variables = needed - code - vars(builtins).keys() - set(graded)
    touched = reached(globals_used(statement), statements, beyond=needed)
    return (bound_names(statement) & needed) | (touched & variables)


def pause_lines(nodes: Sequence[ast.AST]) -> frozenset[int]:
    """Where `input()` only waits for Enter, since nothing uses what is typed."""
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    return frozenset(
        node.value.lineno
        for node in nodes
        if isinstance(node, ast.Expr | ast.Assign)
        and isinstance(node.value, ast.Call)
        and getattr(node.value.func, "id", "") == "input"
        and all(getattr(t, "id", None) not in (None, *read) for t in getattr(node, "targets", ()))
    )


def uses_sets(statements: Sequence[ast.stmt]) -> bool:
    nodes = nodes_in(statements)
    return any(
        isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") in ("set", "frozenset")
        for node in nodes
    )


class DateUse(NamedTuple):
    reads_date: bool = False
    years: tuple[int, ...] = ()  # the numbers in it that could stand for the present year


def date_use(statements: Sequence[ast.stmt]) -> DateUse:
    nodes = nodes_in(statements)
    numbers = {n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is int}
    called = {getattr(n.func, "attr", "") for n in nodes if isinstance(n, ast.Call)}
    reads_date = not called.isdisjoint(("today", "now", "utcnow", "localtime", "gmtime"))
    return DateUse(reads_date, tuple(year for year in range(2000, 2048) if year in numbers))
