"""Questions about a top-level statement: what it runs, binds and changes."""

import ast
from collections.abc import Collection, Iterable, Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# These methods change their list, set or dictionary, and give None.
IN_PLACE = ("append", "clear", "extend", "insert", "remove", "reverse", "sort", "add", "update")
_EXITS = frozenset({"exit", "quit", "_exit"})


def nodes_in(trees: Iterable[ast.AST]) -> list[ast.AST]:
    """What `ast.walk` gives for each tree in turn, in the same order but much sooner."""
    found = []
    for tree in trees:
        nodes = [tree]
        for node in nodes:  # It grows as it goes.
            for name in node._fields:
                part = getattr(node, name, None)
                if type(part) is list:
                    nodes += [each for each in part if isinstance(each, ast.AST)]
                elif isinstance(part, ast.AST):
                    nodes.append(part)
        found += nodes
    return found


def called_name(node: ast.AST) -> str:
    """The function or method that a call names. Empty for any other node."""
    function = node.func if isinstance(node, ast.Call) else None
    if isinstance(function, ast.Attribute):
        return function.attr
    return function.id if isinstance(function, ast.Name) else ""


def is_print(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def is_text(node: ast.AST) -> bool:
    """A docstring, or any other constant that stands alone."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_exit(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        raised = statement.exc.func if isinstance(statement.exc, ast.Call) else statement.exc
        return isinstance(raised, ast.Name) and raised.id == "SystemExit"
    call = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(call, ast.Call) and called_name(call) in _EXITS


def run_now(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run when this one does: a function's body waits until it is called."""
    pending = [node]  # A long chain of `elif` is too deep to recurse into.
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, DEFINITIONS):
            is_called = isinstance(node, ast.Call)
            children = ast.iter_child_nodes(node)
            pending += [each for each in children if is_called or not isinstance(each, ast.Lambda)]


def calls(statement: ast.stmt, function: str) -> bool:
    return any(isinstance(n, ast.Call) and called_name(n) == function for n in run_now(statement))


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


def reads_input(statement: ast.stmt) -> bool:
    names = (getattr(n, "id", None) or getattr(n, "attr", None) for n in run_now(statement))
    return not {"input", "stdin"}.isdisjoint(names)
