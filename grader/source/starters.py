"""A starter file for a problem that has none: the reference's signatures, and none of its code."""

import ast
import builtins
import re
from collections.abc import Collection

from grader.source.imports import modules_of
from grader.source.parsing import parse


def imports_of(text: str, supplied: Collection[str]) -> list[str]:
    """The lines that import nothing but the course's own files."""
    modules = {re.split(r"[./]", file)[0] for file in supplied}
    return [
        ast.unparse(statement) + "\n"
        for statement in parse(text)[0]
        if set() < {each.partition(".")[0] for each in modules_of(statement)} <= modules
    ]


def skeleton(text: str, names: Collection[str]) -> list[str]:
    wanted = (s for s in parse(text)[0] if getattr(s, "name", None) in names)
    return [_hollow(statement, names) + "\n" for statement in wanted]


def _hollow(node: ast.stmt, names: Collection[str]) -> str:
    if isinstance(node, ast.ClassDef):
        methods = (s for s in node.body if isinstance(s, ast.FunctionDef))
        public = (m for m in methods if not m.name.startswith("_") or m.name.endswith("__"))
        body = "\n\n".join(_hollow(each, names) for each in public) or "pass"
        bases = ", ".join(
            b.id
            for b in node.bases
            if isinstance(b, ast.Name) and (b.id in names or b.id in vars(builtins))
        )
        lines = (f"    {line}".rstrip() for line in body.split("\n"))
        return "\n".join([f"class {node.name}{f'({bases})' if bases else ''}:", *lines])
    assert isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    for each in ast.walk(node.args):
        if isinstance(each, ast.arg):
            each.annotation = None
    # A default may use a name that only the reference has.
    node.args.defaults = [_constant(default) for default in node.args.defaults]
    node.args.kw_defaults = [default and _constant(default) for default in node.args.kw_defaults]
    marks = (ast.unparse(each) for each in node.decorator_list)
    kept = [
        f"@{mark}\n"
        for mark in marks
        if mark.endswith(("property", "method", ".setter"))
        and "abstract" not in mark
        and "cached" not in mark
    ]
    return f"{''.join(kept)}def {node.name}({ast.unparse(node.args)}):\n    pass"


def _constant(default: ast.expr) -> ast.expr:
    return (
        ast.Constant(None) if any(isinstance(n, ast.Name) for n in ast.walk(default)) else default
    )
