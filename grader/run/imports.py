"""A program's imports: which to load before its clock starts, and which to pass over."""

import ast
import symtable
import sys
from collections.abc import Collection, Iterator, Sequence

from grader.run.statements import bound_names

# Loaded outside the sandbox, so only modules known to do nothing on import belong here.
_PRELOADABLE = frozenset(
    """
    abc array bisect collections copy ctypes dataclasses datetime decimal doctest enum fractions
    functools heapq io itertools json logging math matplotlib matplotlib.pyplot numpy operator
    pandas pathlib pprint pytest queue random re scipy statistics string textwrap threading typing
    unittest
    """.split()  # noqa: SIM905
)
# Most programs that import anything import one of these, and they can share one warm server.
_USUAL = frozenset(
    {"collections", "copy", "functools", "itertools", "math", "operator", "re", "string"}
)
_ALWAYS_THERE = (_PRELOADABLE & sys.stdlib_module_names) | {"__future__", "os", "sys", "time"}


def _modules(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


def preloadable(statements: Sequence[ast.stmt]) -> tuple[str, ...]:
    imported = {name for top in statements for node in ast.walk(top) for name in _modules(node)}
    wanted = _PRELOADABLE & (imported | {name.partition(".")[0] for name in imported})
    return tuple(sorted(wanted | _USUAL)) if wanted else ()


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    top = table.get_type() == "module"
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (top or not (symbol.is_local() or symbol.is_free())):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals_read(child)


def stray_imports(
    statements: Sequence[ast.stmt], text: str, own_modules: Collection[str]
) -> list[ast.stmt]:
    """Unused imports that may not work here. Editors add them without the student noticing."""

    safe = _ALWAYS_THERE.union(own_modules)
    doubtful = [s for s in statements if _modules(s) and safe.isdisjoint(_modules(s))]
    if not doubtful:
        return []
    used = {"*", *_globals_read(symtable.symtable(text, "<student>", "exec"))}
    # An import that was lifted out of `main()` was a local name there.
    used |= {name for s in doubtful if s.col_offset for name in bound_names(s)}
    if used & {"eval", "exec", "globals"}:
        return []
    return [statement for statement in doubtful if not bound_names(statement) & used]
