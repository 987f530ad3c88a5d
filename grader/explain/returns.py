"""Where the graded function stands in a program, and how a call of it ended."""

import ast

from grader.inquiry import Inquiry
from grader.judge.verdicts import Verdict
from grader.source.fingerprints import without_bare_text
from grader.source.statements import IN_PLACE, called_name


def graded_function(inquiry: Inquiry) -> ast.FunctionDef | None:
    named = [
        n for n in inquiry.nodes if isinstance(n, ast.FunctionDef) and n.name == inquiry.function
    ]
    return named[-1] if named else None


def definition_line(inquiry: Inquiry) -> int | None:
    function = graded_function(inquiry)
    return function.lineno if function else None


def is_untouched(inquiry: Inquiry) -> bool:
    function = graded_function(inquiry)
    return bool(function and all(isinstance(s, ast.Pass) for s in without_bare_text(function.body)))


def _asked(inquiry: Inquiry, verdict: Verdict) -> ast.FunctionDef | None:
    """Of several classes' methods with that name, the one that ran."""
    if not verdict.run:
        return graded_function(inquiry)
    ran = verdict.observation.trace.lines if verdict.observation.trace else ()
    named = [
        n for n in inquiry.nodes if isinstance(n, ast.FunctionDef) and n.name == verdict.called
    ]
    entered = [n for n in named if any(n.lineno <= line <= (n.end_lineno or 0) for line in ran)]
    return entered[0] if len(entered) == 1 else None


def return_taken(inquiry: Inquiry, verdict: Verdict) -> int | None:
    function, trace = _asked(inquiry, verdict), verdict.observation.trace
    ran = trace.lines if trace else ()
    nested = {
        id(n)
        for f in ast.walk(function or ast.Pass())
        if isinstance(f, ast.FunctionDef) and f is not function
        for n in ast.walk(f)
    }
    returns = (
        n
        for n in ast.walk(function or ast.Pass())
        if isinstance(n, ast.Return) and id(n) not in nested
    )
    return max((n.lineno for n in returns if n.lineno in ran), default=None)


def ran_off_the_end(inquiry: Inquiry, verdict: Verdict) -> int | None:
    """The function's last line, if it gave None for want of a return."""
    function, seen = _asked(inquiry, verdict), verdict.observation
    if function and seen.value == "null" and seen.trace and not return_taken(inquiry, verdict):
        return function.end_lineno
    return None


def nothing_hint(inquiry: Inquiry, line: int | None) -> str | None:
    """For a return that gave None."""
    for node in inquiry.nodes:
        if isinstance(node, ast.Return) and node.lineno == line:
            if node.value is None:
                return "A return with nothing after it gives None."
            called = called_name(last_value(inquiry, node.value))
            if called in ("print", *IN_PLACE):
                return f"{called}() does its work and then gives None, so that is what you return."
    return None


def last_value(inquiry: Inquiry, value: ast.expr) -> ast.expr:
    """For a variable, what the last assignment above gives it."""
    above = (n for n in inquiry.nodes if isinstance(n, ast.Assign) and n.lineno < value.lineno)
    own = [n for n in above if ast.unparse(n.targets[0]) == getattr(value, "id", None)]
    return max(own, key=lambda node: node.lineno).value if own else value
