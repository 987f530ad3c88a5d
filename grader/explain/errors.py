"""Python's errors in a beginner's words, with the values involved."""

import ast
import builtins
import re
from collections.abc import Iterator
from typing import Any

from grader.explain.plain_words import words_for
from grader.explain.returns import graded_function, last_value
from grader.explain.unknown_names import Reason, of_a_constructor, of_a_variable, of_an_attribute
from grader.inquiry import Inquiry
from grader.run.inside.guard import PREFIX
from grader.run.observations import Error
from grader.source.statements import called_name
from grader.values import shortened, shown, untag

_QUOTED = re.compile(r"'([^']*)'")
_ONE_TOO_FAR = "Indexes start at 0, so the last one is one less than the length."


def _nodes_on(inquiry: Inquiry, line: int | None) -> Iterator[ast.AST]:
    return (node for node in inquiry.nodes if getattr(node, "lineno", None) == line)


def is_raised_on_purpose(inquiry: Inquiry, error: Error) -> bool:
    raises = (node for node in _nodes_on(inquiry, error.line) if isinstance(node, ast.Raise))
    named = rf"raise {re.escape(error.type_name)}\b"
    return not error.other_file and any(re.match(named, ast.unparse(node)) for node in raises)


def _value(node: ast.AST, variables: dict[str, Any]) -> Any:
    """Works out names, indexing, sums and len() over plain values. No student code runs."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Name):
        return variables[node.id]
    if isinstance(node, ast.Subscript):
        return _value(node.value, variables)[_value(node.slice, variables)]
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -_value(node.operand, variables)
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "len":
        return len(_value(node.args[0], variables))
    if isinstance(node, ast.BinOp):
        left, right = _value(node.left, variables), _value(node.right, variables)
        if type(left) is type(right) is int:
            return {ast.Add: left + right, ast.Sub: left - right, ast.Mult: left * right}[
                type(node.op)
            ]
    raise TypeError


def _bad_index(inquiry: Inquiry, error: Error) -> tuple[str, str | None]:
    """What went wrong, and a hint if the values show one."""
    variables = {name: untag(value) for name, value in error.variables}
    for node in _nodes_on(inquiry, error.line):
        if isinstance(node, ast.Subscript):
            try:
                items, index = _value(node.value, variables), _value(node.slice, variables)
                if not isinstance(items, dict) and not -len(items) <= index < len(items):
                    name = ast.unparse(node.value)
                    has = f"its last index is {len(items) - 1}" if items else "it is empty"
                    hint = _ONE_TOO_FAR if index == len(items) else None
                    hint = hint if items else "Decide what should happen when there are no items."
                    return f"{ast.unparse(node)} asks for index {index} of {name}, but {has}.", hint
            except (LookupError, TypeError):
                continue
    return "Your code asks for a position that the list or string does not have.", None


def _where_none_came_from(inquiry: Inquiry, error: Error) -> str | None:
    """One of the student's functions, if this line uses its result and it can end with none."""
    if "None" not in error.message:
        return None
    here = list(_nodes_on(inquiry, error.line))
    values = (last_value(inquiry, node) for node in here if isinstance(node, ast.expr))
    called = set(map(called_name, values))
    for node in inquiry.nodes:
        if isinstance(node, ast.FunctionDef) and node.name in called and _may_run_off(node.body):
            return f"{node.name} can reach its end without a return, and then it gives None."
    return None


def _may_run_off(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _may_run_off(last.body) or _may_run_off(last.orelse)
    return not isinstance(last, ast.Return | ast.Raise | ast.Try | ast.With | ast.While)


def _input_advice(inquiry: Inquiry, error: Error) -> str:
    """Only where the reference is given nothing to read."""
    function = graded_function(inquiry)
    must_ask = any(case.setting.stdin for case in inquiry.problem.cases if not case.runs_script)
    if must_ask or not function or all(name != function.name for name, _ in error.frames):
        return ""
    return inquiry.kind.input_advice([each.arg for each in function.args.args])


def of_a_class(inquiry: Inquiry, error: Error) -> tuple[str, Reason] | None:
    """A title and a reason, for an error that lies in one of the student's own classes."""
    if reason := of_an_attribute(inquiry, error):
        return "An object lacks something", reason
    if reason := of_a_constructor(inquiry, error):
        return "The arguments do not fit", reason
    return None


def in_plain_words(inquiry: Inquiry, error: Error) -> tuple[str, str, str | None]:
    """A title, a message and perhaps a hint."""
    kind, said = error.type_name, f"Python says {error.type_name}: {shortened(error.message, 300)}"
    if error.other_file:  # What follows would look for the cause in the wrong file.
        return "An error in a file that you import", f"In {error.other_file}, {said}", None
    if is_raised_on_purpose(inquiry, error):
        raised = f"{kind}: {shortened(error.message, 300)}".removesuffix(": ")
        hint = "Look at the condition that leads to the raise."
        return f"Raises {kind} where it should not", f"Your own code raises {raised}", hint
    quoted = _QUOTED.search(error.message)
    name = quoted[1] if quoted else "this name"
    if own := of_a_class(inquiry, error):
        return own[0], *own[1][:2]
    if words := words_for(kind, error.message):
        return (
            words.title,
            f"{words.meaning} {said}",
            words.hint or _where_none_came_from(inquiry, error),
        )
    if kind == "IndexError":
        return "An index goes past the end", *_bad_index(inquiry, error)
    if kind == "UnboundLocalError":
        message = f"{name} is used before it has been given a value."
        return (
            "A variable has no value yet",
            message,
            f"Follow the path on which nothing assigns to {name}.",
        )
    if kind == "NameError":
        return "An unknown name", *of_a_variable(inquiry, name, error.line)[:2]
    if kind == "EOFError":
        advice = _input_advice(inquiry, error)
        return (
            "input() has nothing left to read",
            f"input() was called when the input was all used up.{advice}",
            None if advice else "Check whether your code should have stopped asking before this.",
        )
    if kind == "RecursionError":
        hint = "Each call has to come closer to a case that returns without calling again."
        return (
            "The recursion goes too deep",
            "A function kept calling itself until Python stopped it.",
            hint,
        )
    if kind == "KeyError":
        return (
            "A key is missing",
            f"This looks up {shortened(error.message, 80)} in something that has no such key.",
            None,
        )
    if kind == "ZeroDivisionError":
        return "A division by zero", "Your code divides by 0.", None
    if kind in ("ModuleNotFoundError", "ImportError"):
        return (
            "An import failed",
            f"{said}.",
            "Use the standard library, or hand in the file that you import.",
        )
    if kind == "PermissionError":
        what = error.message.removeprefix(PREFIX) if error.message.startswith(PREFIX) else "do this"
        hint = "The assignment needs no network, no other program, and no file from another folder."
        return (
            "The program tried something that is not allowed",
            f"The grader does not let a program {shortened(what, 80)}.",
            hint,
        )
    if kind == "OSError" and "too large" in error.message:
        return (
            "A file grew too large",
            "Your program wrote more to a file than the limit allows.",
            None,
        )
    known = isinstance(getattr(builtins, kind, None), type)
    return f"The program stopped with {kind if known else 'an error'}", said, None


def values_involved(inquiry: Inquiry, error: Error) -> dict[str, str]:
    on_line = {node.id for node in _nodes_on(inquiry, error.line) if isinstance(node, ast.Name)}
    attributes = (
        node for node in _nodes_on(inquiry, error.line) if isinstance(node, ast.Attribute)
    )
    on_line |= set(map(ast.unparse, attributes))
    return {name: shown(untag(value), 200) for name, value in error.variables if name in on_line}
