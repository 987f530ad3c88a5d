"""Tells a file's definitions from the code that drives them: its tests, prompts and `main()`."""

import ast
import builtins
import copy
from collections.abc import Collection, Iterator, Sequence

from grader.run.statements import (
    DEFINITIONS,
    EXITS,
    bound_names,
    called_name,
    changes,
    is_exit,
    run_now,
)

MOST_LINKS = 10  # in a chain of names, each of which needs the next
_WAITS = frozenset({"input", "sleep", "mainloop", "getpass"})
_SETTINGS = frozenset({"setrecursionlimit", "stack_size", "seed", "exec"})
_ALWAYS_KEPT = (*DEFINITIONS, ast.Import, ast.ImportFrom)


def _drives(nodes: Iterator[ast.AST], drivers: Collection[str]) -> bool:
    return any(
        (isinstance(node, ast.Call) and called_name(node) in drivers)
        or (isinstance(node, ast.Attribute) and node.attr == "stdin")
        for node in nodes
    )


def _drivers(statements: Sequence[ast.stmt], function: str) -> set[str]:
    """Names whose call asks for input, exits, or calls the graded function, however indirectly."""
    functions = [
        node for top in statements for node in ast.walk(top) if isinstance(node, ast.FunctionDef)
    ]
    drivers = {function, *EXITS, *_WAITS}
    for _ in range(MOST_LINKS):
        more = {
            f.name for f in functions if f.name not in drivers and _drives(ast.walk(f), drivers)
        }
        if not more:
            break
        drivers |= more
    return drivers


def _defines(statement: ast.stmt, function: str) -> bool:
    return any(isinstance(n, ast.FunctionDef) and n.name == function for n in run_now(statement))


def unwrapped(statements: list[ast.stmt], function: str) -> list[ast.stmt]:
    """If the whole program lies inside a guard, a `try` or `main()`, what lies inside it."""
    if any(function in bound_names(s) for s in statements if not isinstance(s, ast.If | ast.Try)):
        return statements
    for index, statement in enumerate(statements):
        is_guard = isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)
        is_main = isinstance(statement, ast.FunctionDef) and not statement.args.args
        if is_guard or is_main or isinstance(statement, ast.Try):
            body: list[ast.stmt] = statement.body  # type: ignore[attr-defined]
            inside = [
                s for s in unwrapped(body, function) if not isinstance(s, ast.Return | ast.Global)
            ]
            if any(_defines(s, function) for s in inside):
                return [*statements[:index], *inside, *statements[index + 1 :]]
    return statements


def _names_used(node: ast.AST) -> set[str]:
    """The outside names that a statement reads, now or when a function in it is called."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.Global):
        return set(node.names)
    used = {name for child in ast.iter_child_nodes(node) for name in _names_used(child)}
    if isinstance(node, ast.FunctionDef):
        local = {name for statement in node.body for name in bound_names(statement)}
        local |= {argument.arg for argument in node.args.args}
        in_header = _names_used(node.args).union(*map(_names_used, node.decorator_list))
        return (used - local) | in_header | _declared_global(node)
    return used


def _declared_global(node: ast.AST) -> set[str]:
    return {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}


class _Slicer:
    def __init__(self, statements: Sequence[ast.stmt], function: str) -> None:
        self.function = function
        self.drivers = _drivers(statements, function)
        self.functions = {s.name: s for s in statements if isinstance(s, ast.FunctionDef)}
        self.bound: set[str] = set()
        self.variables = set[str]().union(*map(_declared_global, self.functions.values()))
        self.testing = False  # whether the file has got as far as trying its function out

    def without_drivers(self, block: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
        for statement in block:
            if isinstance(statement, ast.If | ast.Try):
                if not _drives(run_now(getattr(statement, "test", ast.Pass())), self.drivers):
                    yield self._thinned(statement)
            elif isinstance(statement, _ALWAYS_KEPT) or self._is_set_up(statement):
                self.bound |= bound_names(statement)
                if not isinstance(statement, _ALWAYS_KEPT):
                    self.variables |= bound_names(statement)
                yield statement

    def _thinned(self, statement: ast.If | ast.Try) -> ast.stmt:
        thin = copy.copy(statement)
        nothing: ast.stmt = ast.copy_location(ast.Pass(), statement)
        thin.body = list(self.without_drivers(statement.body)) or [nothing]
        thin.orelse = list(self.without_drivers(statement.orelse))
        return thin

    def _is_set_up(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Assert | ast.Raise):
            return False
        names, defined = bound_names(statement), self.function in self.bound
        if _drives(run_now(statement), self.drivers):
            self.testing |= defined
            return (self.function in names and not defined) or self._sets_a_new_global(statement)
        # `sum = 0` among the tests below a function was never meant to reach into it.
        scopes = (vars(builtins), self.functions, self.bound if self.testing else ())
        taken = {name for name in names if any(name in scope for scope in scopes)}
        reads = {
            n.id
            for n in ast.walk(statement)
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)
        }
        return not (defined and taken - reads)

    def _sets_a_new_global(self, statement: ast.stmt) -> bool:
        """A `main()` that gives a constant its only value has to run, as far as it can."""
        call = statement.value if isinstance(statement, ast.Expr) else None
        called = self.functions.get(called_name(call)) if isinstance(call, ast.Call) else None
        is_main = called is not None and called.name != self.function
        return bool(called and is_main and _declared_global(called) - self.bound)

    def is_needed(self, statement: ast.stmt, needed: set[str]) -> bool:
        if bound_names(statement) & needed or changes(statement, needed):
            return True
        if isinstance(statement, _ALWAYS_KEPT):
            return False
        calls = {called_name(node) for node in run_now(statement) if isinstance(node, ast.Call)}
        called = (self.functions[name] for name in calls if name in self.functions)
        # Whatever touches a needed variable may change it, through an alias or a helper.
        touched = _names_used(statement).union(*map(_names_used, called))
        return bool(calls & _SETTINGS or touched & needed & self.variables)


def definitions_of(statements: Sequence[ast.stmt], function: str) -> list[ast.stmt]:
    """What must run to define the function. An exit that comes before it still counts."""
    if all(isinstance(statement, _ALWAYS_KEPT) for statement in statements):
        return list(statements)
    for index, statement in enumerate(statements):
        if function in bound_names(statement):
            break
        if is_exit(statement):
            return [*(s for s in statements[:index] if isinstance(s, _ALWAYS_KEPT)), statement]
    slicer = _Slicer(statements, function)
    candidates = list(slicer.without_drivers(statements))
    needed, kept = {function}, set[int]()
    for _ in range(MOST_LINKS):
        more = {
            n for n, s in enumerate(candidates) if n not in kept and slicer.is_needed(s, needed)
        }
        if needed & {"globals", "eval", "exec", "vars"}:
            break
        if not more:
            return [s for n, s in enumerate(candidates) if n in kept or _imports_or_defines(s)]
        kept |= more
        needed = needed.union(*(_names_used(candidates[n]) for n in more))
    return candidates  # There is no telling what it needs, so it gets everything.


def _imports_or_defines(statement: ast.stmt) -> bool:
    return any(isinstance(node, _ALWAYS_KEPT) for node in run_now(statement))


def module_definitions(statements: Sequence[ast.stmt], function: str) -> list[ast.stmt]:
    """A helper file of the student's, without its own tests and prompts."""
    return list(_Slicer(statements, function).without_drivers(statements))
