"""Fingerprints of statements that ignore comments, blanks and the version of Python."""

import ast
import hashlib


def _shape(node: object) -> str:
    if isinstance(node, list):
        return f"[{','.join(map(_shape, node))}]"
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.AST):
        fields = [_shape(value) for _, value in ast.iter_fields(node) if value not in (None, [])]
        return f"{type(node).__name__}({','.join(fields)})"
    return ascii(node)


def fingerprint(statement: ast.stmt) -> str:
    try:
        return hashlib.sha256(_shape(statement).encode()).hexdigest()[:8]
    except RecursionError:  # No box is nested so deeply.
        return "too deep"


def without_bare_text(statements: list[ast.stmt]) -> list[ast.stmt]:
    """A string on a line of its own is a comment by another name."""
    return [
        s for s in statements if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))
    ]
