"""The part of a file that the graded names reach: never the student's own tests, nor dead code."""

import ast
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from grader.source.statements import DEFINITIONS, bound_names, changes, run_now
from grader.source.usage import globals_used

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FIXED = (*DEFINITIONS, ast.Import, ast.ImportFrom)
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
Scoped = tuple[ast.AST, frozenset[str]]  # a node, and the names that are local where it stands


class Roots(NamedTuple):
    """Where the graded code of a file begins."""

    names: Collection[str]
    has_top_level: bool  # whether the file is run as a script, so that its top-level code counts


def reached_statements(statements: Sequence[ast.stmt], roots: Roots) -> list[ast.stmt]:
    """In the file's order."""
    standing = _not_replaced(statements)
    chosen = {s for s in standing if roots.has_top_level and not isinstance(s, DEFINITIONS)}
    needed = set(roots.names)
    variables = {name for s in standing if not isinstance(s, _FIXED) for name in bound_names(s)}
    while True:
        needed = needed.union(*map(_names_used, chosen))
        looks_names_up = not needed.isdisjoint(("globals", "eval", "exec"))
        new = {
            s
            for s in standing
            if s not in chosen
            and (_supplies(s, needed, variables) or (looks_names_up and isinstance(s, DEFINITIONS)))
        }
        if not new:
            return [statement for statement in standing if statement in chosen]
        chosen |= new


def _names_used(statement: ast.stmt) -> set[str]:
    return {
        node.id
        for node, local in live_nodes(statement)
        if isinstance(node, ast.Name) and node.id not in local
    }


def _supplies(statement: ast.stmt, needed: set[str], variables: set[str]) -> bool:
    declared = {
        n for each in ast.walk(statement) if isinstance(each, ast.Global) for n in each.names
    }
    deletions = (node for node in run_now(statement) if isinstance(node, ast.Delete))
    bound = bound_names(statement).union(declared, *map(_stored, deletions))
    # A call of one of its functions is a test. A method of one of its lists may set that list up.
    assigns = isinstance(statement, ast.Assign | ast.AugAssign)
    changed = needed if assigns else (needed & variables) - _called(statement)
    return "*" in bound or not needed.isdisjoint(bound) or changes(statement, changed)


def _called(statement: ast.stmt) -> set[str]:
    return {getattr(n.func, "id", "") for n in run_now(statement) if isinstance(n, ast.Call)}


def _not_replaced(statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    """Without a function that is defined again before any statement has kept it."""
    kept: list[ast.stmt] = []
    defined_later: set[str] = set()
    for statement in reversed(statements):
        if not isinstance(statement, DEFINITIONS):
            is_test = isinstance(statement, ast.Expr | ast.Assert)
            defined_later -= set() if is_test else globals_used(statement)
        elif statement.name in defined_later:
            continue
        else:
            defined_later.add(statement.name)
        kept.append(statement)
    return kept[::-1]


def live_nodes(top: ast.AST, local: frozenset[str] = frozenset()) -> Iterator[Scoped]:
    """Without annotations, code after a `return`, `if False`, and inner functions never named."""
    pending = [(top, local)]
    while pending:
        node, local = pending.pop()
        yield node, local
        if isinstance(node, _FUNCTIONS):
            outside = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
            pending += [(each, local) for each in (*outside, *getattr(node, "decorator_list", ()))]
            inner = _local_names(node, local)
            pending += [(each, inner) for each in _body_of(node)]
        elif isinstance(node, ast.If | ast.While) and isinstance(node.test, ast.Constant):
            block = node.body if node.test.value else node.orelse
            pending += [(each, local) for each in _until_a_jump(block)]
        else:
            if isinstance(node, COMPREHENSIONS):
                local |= {name for each in node.generators for name in _stored(each.target)}
            for field, value in ast.iter_fields(node):
                children = _until_a_jump(value) if isinstance(value, list) else [value]
                if field != "annotation":
                    pending += [(each, local) for each in children if isinstance(each, ast.AST)]


def _until_a_jump(block: list[Any]) -> list[Any]:
    end = next((n for n, each in enumerate(block) if isinstance(each, _JUMPS)), len(block))
    return block[: end + 1]


def _body_of(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> list[ast.AST]:
    if isinstance(function, ast.Lambda):
        return [function.body]
    body = _until_a_jump(function.body)
    idle = [s for s in body if isinstance(s, ast.FunctionDef) and not s.decorator_list]
    while idle:
        live = (node for s in body if s not in idle for node in ast.walk(s))
        named = {node.id for node in live if isinstance(node, ast.Name)}
        if not any(each.name in named for each in idle):
            break
        idle = [each for each in idle if each.name not in named]
    return [statement for statement in body if statement not in idle]


def _stored(target: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(target) if isinstance(node, ast.Name)}


def _local_names(
    function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, outer: frozenset[str]
) -> frozenset[str]:
    """An imported name is left out, since what it stands for is known."""
    names = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    nodes = (
        [] if isinstance(function, ast.Lambda) else [n for s in function.body for n in run_now(s)]
    )
    targets = {
        n for each in nodes if isinstance(each, ast.comprehension) for n in ast.walk(each.target)
    }
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node not in targets:
            names.add(node.id)
        elif isinstance(node, DEFINITIONS):
            names.add(node.name)
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (outer | names) - declared
