"""What students put round their code: a `__main__` guard, a `try`, a `main()`."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from grader.source.parsing import compiled
from grader.source.statements import bound_names, run_now
from grader.source.usage import globals_used


class Unwrapped(NamedTuple):
    statements: list[ast.stmt]
    main_line: int | None = None  # of the `main()` that they were taken out of, if one


def _is_guard(statement: ast.stmt) -> bool:
    test = statement.test if isinstance(statement, ast.If) else None
    if not (isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)):
        return False
    sides = [
        getattr(s, "id", None) or getattr(s, "value", None) for s in (test.left, *test.comparators)
    ]
    return sides in (["__name__", "__main__"], ["__main__", "__name__"])


def as_imported(statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    return [
        part for s in statements for part in (getattr(s, "orelse", ()) if _is_guard(s) else [s])
    ]


def as_run(statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    return [part for s in statements for part in (getattr(s, "body", ()) if _is_guard(s) else [s])]


def _defines(statement: ast.stmt, function: str) -> bool:
    return any(isinstance(n, ast.FunctionDef) and n.name == function for n in run_now(statement))


def _run_within(wrapper: ast.stmt) -> list[ast.stmt]:
    if isinstance(wrapper, ast.Try):
        return [*wrapper.body, *wrapper.orelse, *wrapper.finalbody]
    return getattr(wrapper, "body", [])


def _compiles(statements: list[ast.stmt]) -> bool:
    try:
        compiled(statements)
    except SyntaxError:  # such as a `nonlocal` that has lost its function
        return False
    return True


def unwrapped(statements: list[ast.stmt], function: str) -> Unwrapped:
    """If the function is defined only inside a guard, a `try` or `main()`, what lies in there."""
    if any(function in bound_names(s) for s in statements if not isinstance(s, ast.If | ast.Try)):
        return Unwrapped(statements)
    for index, wrapper in enumerate(statements):
        is_main = isinstance(wrapper, ast.FunctionDef) and not wrapper.args.args
        if not (is_main or _is_guard(wrapper) or isinstance(wrapper, ast.Try)):
            continue
        body, main_line = unwrapped(_run_within(wrapper), function)
        inside = [s for s in body if not isinstance(s, ast.Return | ast.Global)]
        if any(_defines(s, function) for s in inside) and _compiles(inside):
            name = getattr(wrapper, "name", "")
            below = [s for s in statements[index + 1 :] if name not in globals_used(s)]
            whole = [*statements[:index], *inside, *below]
            return Unwrapped(whole, wrapper.lineno if is_main else main_line)
    return Unwrapped(statements)
