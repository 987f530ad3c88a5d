"""Tells a file's definitions from the code that drives them: its tests, prompts and `main()`."""

import ast
import copy
from collections.abc import Collection, Iterator, Sequence

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_EXITS = frozenset({"exit", "quit", "_exit"})
_WAITS = frozenset({"input", "sleep", "mainloop", "getpass"})


def _called_name(call: ast.Call) -> str:
    function = call.func
    if isinstance(function, ast.Attribute):
        return function.attr
    return function.id if isinstance(function, ast.Name) else ""


def is_exit(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        raised = statement.exc.func if isinstance(statement.exc, ast.Call) else statement.exc
        return isinstance(raised, ast.Name) and raised.id == "SystemExit"
    call = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(call, ast.Call) and _called_name(call) in _EXITS


def run_now(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run when this one does: a function's body waits until it is called."""
    yield node
    if not isinstance(node, DEFINITIONS):
        for child in ast.iter_child_nodes(node):
            if not (isinstance(child, ast.Lambda) and not isinstance(node, ast.Call)):
                yield from run_now(child)


def _drives(nodes: Iterator[ast.AST], drivers: Collection[str]) -> bool:
    return any(
        (isinstance(node, ast.Call) and _called_name(node) in drivers)
        or (isinstance(node, ast.Attribute) and node.attr == "stdin")
        for node in nodes
    )


def _drivers(statements: Sequence[ast.stmt], function: str) -> set[str]:
    """Names whose call asks for input, exits, or calls the graded function, however indirectly."""
    functions = [
        node for top in statements for node in ast.walk(top) if isinstance(node, ast.FunctionDef)
    ]
    drivers = {function, *_EXITS, *_WAITS}
    while more := {
        node.name
        for node in functions
        if node.name not in drivers and _drives(ast.walk(node), drivers)
    }:
        drivers |= more
    return drivers


def bound_names(statement: ast.stmt) -> set[str]:
    names = set()
    for node in run_now(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
    return names


def changes(statement: ast.stmt, names: Collection[str]) -> bool:
    """Whether it assigns to one of the names, or to a part of it, or calls a method on it."""
    for node in run_now(statement):
        target: ast.AST | None = None
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            target = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name) and target.id in names:
            return True
    return False


def without_drivers(statements: Sequence[ast.stmt], function: str) -> list[ast.stmt]:
    """What must run to define the function. An exit that comes before it still counts."""
    if all(isinstance(s, (*DEFINITIONS, ast.Import, ast.ImportFrom)) for s in statements):
        return list(statements)
    drivers = _drivers(statements, function)
    defined_at = min(
        (s.lineno for s in statements if function in bound_names(s)), default=float("inf")
    )

    def kept(block: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
        for statement in block:
            if is_exit(statement):
                if statement.lineno < defined_at and block is statements:
                    yield statement
            elif isinstance(statement, ast.If | ast.Try):
                if not _drives(run_now(getattr(statement, "test", ast.Pass())), drivers):
                    yield thinned(statement)
            elif isinstance(statement, ast.Assert) or _only_prints(statement):
                continue
            # `exists = cache(exists)` defines the function, whatever else it does.
            elif function in bound_names(statement) or not _drives(run_now(statement), drivers):
                yield statement

    def thinned(statement: ast.If | ast.Try) -> ast.stmt:
        thin = copy.copy(statement)
        thin.body = list(kept(statement.body)) or [ast.copy_location(ast.Pass(), statement)]
        thin.orelse = list(kept(statement.orelse))
        return thin

    return list(kept(statements))


def _only_prints(statement: ast.stmt) -> bool:
    value = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(value, ast.Constant) or (
        isinstance(value, ast.Call) and _called_name(value) == "print"
    )
