"""Tells whether a program is self-contained: whether it can touch nothing but its own names.

Such a program leaves nothing behind that loading it again does not reset, so its cases may share a
process. Nor can it break the harness. A wrong "no" costs only time, so anything unusual gets one.
"""

import ast
import sys
from collections.abc import Collection, Iterable, Sequence

from grader.source.imports import modules_of
from grader.source.statements import bound_names, nodes_in

_WHOLE_MODULES = frozenset(
    """
    __future__ abc bisect cmath collections collections.abc copy dataclasses datetime enum
    fractions functools heapq itertools json math operator pprint random re statistics string
    textwrap time turtle typing
    """.split()  # noqa: SIM905
)
_PARTS_OF_MODULES = {
    "sys": {"argv", "exit", "maxsize", "setrecursionlimit", "stderr", "stdin", "stdout"},
    "os": {"linesep", "name", "system"},
}
_REACHING_NAMES = frozenset(
    """
    breakpoint compile delattr eval exec getattr globals help locals open setattr vars
    attrgetter methodcaller Formatter ForwardRef get_type_hints make_dataclass register
    singledispatch update_wrapper close detach fileno raw reconfigure seek truncate tzset
    clock_settime clock_settime_ns TK Path cv getcanvas read_docstrings write_docstringdict
    """.split()  # noqa: SIM905
)
_MODULE_NAMES = sys.stdlib_module_names - _WHOLE_MODULES | {"bltns"}
# As an attribute, `compile` can only be that of `re`, since `builtins` is out of reach.
_PLAIN_ATTRIBUTES = ("__init__", "__name__", "compile")
_INNARDS = ("_", "ag_", "co_", "cr_", "f_", "gi_", "tb_")


def _is_plain(attribute: str) -> bool:
    reaches = attribute in _REACHING_NAMES or attribute in _MODULE_NAMES
    return attribute in _PLAIN_ATTRIBUTES or not (reaches or attribute.startswith(_INNARDS))


def is_self_contained(nodes: Sequence[ast.AST], own_modules: Collection[str]) -> bool:
    partial: dict[str, set[str]] = {}  # by the name that the program knows the module by
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                if alias.name in _PARTS_OF_MODULES:
                    partial[alias.asname or alias.name] = _PARTS_OF_MODULES[alias.name]
                elif alias.name not in _WHOLE_MODULES and alias.name not in own_modules:
                    return False
        elif isinstance(node, ast.ImportFrom):
            names = {alias.name for alias in node.names}
            is_whole = node.module in _WHOLE_MODULES or node.module in own_modules
            parts = _PARTS_OF_MODULES.get(node.module or "", set())
            if not (all(map(_is_plain, names)) if is_whole else names <= parts):
                return False
    bare_modules = 0
    # With no library in reach, an attribute can only be that of one of the program's own objects.
    imports = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    is_alone = not any(module not in own_modules for node in imports for module in modules_of(node))
    for node in nodes:
        if isinstance(node, ast.Name):
            is_special = node.id.startswith("__") and node.id not in ("__name__", "__doc__")
            if is_special or node.id in _REACHING_NAMES:
                return False
            bare_modules += node.id in partial
        elif isinstance(node, ast.Attribute):
            owner = getattr(node.value, "id", "")
            if owner in partial:
                bare_modules -= node.attr in partial[owner]
            is_own = owner == "self" or (is_alone and _is_plain(node.attr.lstrip("_")))
            is_own &= not node.attr.endswith("__")
            if not is_own and not (isinstance(node.ctx, ast.Load) and _is_plain(node.attr)):
                return False
        elif isinstance(node, ast.FunctionDef) and node.name == "__del__":
            return False
    return not bare_modules


def may_keep_state(code: ast.AST) -> bool:
    """Whether it can change a global name, or an attribute of anything but `self`."""
    for node in nodes_in([code]):
        is_changed = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        if (
            isinstance(node, ast.Attribute)
            and is_changed
            and getattr(node.value, "id", "") != "self"
        ):
            return True
        if isinstance(node, ast.Global) or (is_changed and getattr(node, "id", "") == "self"):
            return True
    return False


def only_defines(statements: Iterable[ast.stmt]) -> bool:
    """Whether they are only imports, constants, and code with nowhere to keep state."""
    for statement in statements:
        if isinstance(statement, ast.ClassDef):
            if statement.decorator_list or statement.keywords or not only_defines(statement.body):
                return False
        elif isinstance(statement, ast.FunctionDef):
            defaults = [*statement.args.defaults, *filter(None, statement.args.kw_defaults)]
            is_plain = all(isinstance(default, ast.Constant) for default in defaults)
            marks = {ast.unparse(each).rpartition(".")[2] for each in statement.decorator_list}
            if marks - {"property", "setter"} or not is_plain or may_keep_state(statement):
                return False
        elif not isinstance(statement, ast.Import | ast.ImportFrom | ast.Pass):
            value = statement.value if isinstance(statement, ast.Assign | ast.Expr) else None
            if not (
                isinstance(value, ast.Constant) and all(map(str.isupper, bound_names(statement)))
            ):
                return False
    return True
