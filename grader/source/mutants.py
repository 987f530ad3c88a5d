"""Mutants of a reference, which sound tests notice; and a rewrite of it, which they do not."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from grader.source.edits import Edit, Editor
from grader.source.imports import imported
from grader.source.parsing import parse
from grader.source.reach import Roots, reached_statements
from grader.source.statements import nodes_in
from grader.source.wrappers import as_imported

_KINDS = ("comparison", "bound", "logic", "constant", "statement")
# The calls and keywords that only change how a chart looks, which no check compares.
_LOOKS = frozenset(
    """
    show close figure tight_layout grid xlim ylim set_xlim set_ylim annotate text tick_params
    figsize dpi alpha width rwidth linewidth lw markersize s fontsize rotation startangle
    """.split()  # noqa: SIM905
)
_MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}


class Mutant(NamedTuple):
    number: int  # of the line
    line: str
    becomes: str
    text: str
    kind: str  # of edit


def graded_statements(text: str, roots: Roots) -> list[ast.stmt]:
    statements = parse(text)[0]
    return reached_statements(statements if roots.has_top_level else as_imported(statements), roots)


def mutants(text: str, statements: Sequence[ast.stmt]) -> list[Mutant]:
    """Of these statements of the text."""
    seen = {_shape(text)}
    found = []
    edits = Editor(text).edits(ast.Module(list(statements), []))
    for edit in sorted(edits, key=lambda edit: edit.start):
        if edit.kind not in _KINDS or _is_another_failure(edit, text):
            continue
        mutated = edit.applied(text)
        try:
            shape = _shape(mutated)
        except SyntaxError:
            continue
        if shape not in seen:
            seen.add(shape)
            line, becomes = (" ".join(lines.split()) for lines in edit.lines(text))
            found.append(Mutant(edit.line, line, becomes, mutated, edit.kind))
    return found


def _shape(text: str) -> str:
    """Equal for two texts that differ only in their layout, or in the looks of a chart."""
    tree = ast.Module(parse(text)[0], [])
    nodes = list(ast.walk(tree))
    for node in nodes if "matplotlib" in imported(nodes) else ():
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            node.keywords = [each for each in node.keywords if each.arg not in _LOOKS]
        elif isinstance(body := getattr(node, "body", None), list):
            body[:] = [ast.Pass() if _is_for_looks(each) else each for each in body]
    return ast.dump(tree)


def _is_for_looks(statement: ast.stmt) -> bool:
    call = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(call, ast.Call) and getattr(call.func, "attr", "") in _LOOKS


def _is_another_failure(edit: Edit, text: str) -> bool:
    """Only success or failure counts, so exit(2) for exit(1) is no change."""
    is_status = edit.kind == "constant" and text[: edit.start].endswith("exit(")
    return is_status and "0" not in (edit.replacement, text[edit.start : edit.end])


def rewritten(text: str) -> str:
    """It behaves the same, with another text, another syntax tree and other bytecode."""
    tree = ast.Module(parse(text)[0], [])
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            _rename_variables(node)
            node.body[bool(ast.get_docstring(node)) : 0] = ast.parse("len(())").body
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in _MIRRORED:
            right, *more = node.comparators
            if isinstance(right, ast.Constant) and not more:
                node.left, node.comparators = right, [node.left]
                node.ops = [_MIRRORED[type(node.ops[0])]()]
    return f"{ast.unparse(tree)}\n\npass\n"


def _rename_variables(function: ast.FunctionDef) -> None:
    """Only those that nothing but plain names refers to."""
    nodes = nodes_in(function.body)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    if any(name.id in ("locals", "vars", "eval", "exec") for name in names):
        return
    others = (node for node in ast.walk(function) if not isinstance(node, ast.Name))
    fields = (value for node in others for _, value in ast.iter_fields(node))
    values = (each for value in fields for each in (value if isinstance(value, list) else [value]))
    spoken = {value for value in values if isinstance(value, str)}
    has_scopes = any(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in nodes)
    assigned = (t for n in nodes if isinstance(n, ast.Assign) for t in n.targets)
    local = {getattr(target, "id", "") for target in assigned} - spoken
    for name in () if has_scopes else names:
        name.id += "_here" * (name.id in local)
