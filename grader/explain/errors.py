"""Python's errors in a beginner's words, with the values involved."""

import ast
import builtins
import difflib
import re
import sys
from collections.abc import Iterator
from typing import Any

from grader.explain.inquiry import Inquiry
from grader.explain.plain_words import words_for
from grader.run.inside.guard import PREFIX
from grader.run.observations import Error
from grader.values import shortened, shown, untag

_QUOTED = re.compile(r"'([^']*)'")
_ONE_TOO_FAR = "Indexes start at 0, so the last one is one less than the length."


def _nodes_on(inquiry: Inquiry, line: int | None) -> Iterator[ast.AST]:
    return (node for node in inquiry.nodes if getattr(node, "lineno", None) == line)


def is_raised_on_purpose(inquiry: Inquiry, line: int | None) -> bool:
    return any(isinstance(node, ast.Raise) and node.exc for node in _nodes_on(inquiry, line))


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


def _hint_from_the_line(inquiry: Inquiry, error: Error) -> str | None:
    nodes = list(_nodes_on(inquiry, error.line))
    if re.search("float|slice indices", error.message) and "integer" in error.message:
        divides = any(isinstance(getattr(node, "op", None), ast.Div) for node in nodes)
        return "/ always gives a float. // gives a whole number." if divides else None
    if "'int' object is not iterable" in error.message:
        loops = (node.iter for node in nodes if isinstance(node, ast.For))
        is_counting = any(
            isinstance(each, ast.Name) or ast.unparse(each).startswith("len(") for each in loops
        )
        return "To count up to a number, use range()." if is_counting else None
    if "indices must be" in error.message:
        everywhere = (node for node in inquiry.nodes if isinstance(node, ast.For))
        items = {ast.unparse(each.target) for each in everywhere if isinstance(each.iter, ast.Name)}
        if any(isinstance(n, ast.Subscript) and ast.unparse(n.slice) in items for n in nodes):
            return "Your loop gives you the items themselves, and not their positions."
    return None


def _known_names(inquiry: Inquiry) -> set[str]:
    nodes = inquiry.nodes
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    names |= {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    common = {
        "len",
        "range",
        "print",
        "True",
        "False",
        "None",
        "enumerate",
        "reversed",
        "list",
        "str",
    }
    return names | common | set(inquiry.kind.constants)


def near_miss(name: str, known: set[str]) -> str | None:
    by_spelling = {other.lower().replace("_", ""): other for other in sorted(known - {name})}
    close = difflib.get_close_matches(name.lower().replace("_", ""), by_spelling, n=1, cutoff=0.75)
    return by_spelling[close[0]] if close else None


def _missing_attribute(inquiry: Inquiry, error: Error) -> tuple[str, str, str | None] | None:
    """Of an object of one of the student's own classes."""
    found = re.fullmatch(r"'(\w+)' object has no attribute '(\w+)'", error.message)
    classes = {node.name: node for node in inquiry.nodes if isinstance(node, ast.ClassDef)}
    if error.type_name != "AttributeError" or not found or found[1] not in classes:
        return None
    nodes = list(ast.walk(classes[found[1]]))
    known = {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    known |= {
        n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
    }
    message = f"This {found[1]} has no attribute or method called {found[2]}."
    if other := near_miss(found[2], known):
        message += f" Your class has {other}, which is spelt a little differently."
    hint = (
        None
        if other
        else f"A method needs a def inside the class. An attribute needs self.{found[2]} = ..."
    )
    return "An object lacks something", message, hint


def in_plain_words(inquiry: Inquiry, error: Error) -> tuple[str, str, str | None]:
    """A title, a message and perhaps a hint."""
    kind, said = error.type_name, f"Python says {error.type_name}: {shortened(error.message, 300)}"
    if error.elsewhere:  # What follows would look for the cause in the wrong file.
        return "An error in a file that you import", f"In {error.elsewhere}, {said}", None
    raises = (node for node in _nodes_on(inquiry, error.line) if isinstance(node, ast.Raise))
    if any(re.match(rf"raise {re.escape(kind)}\b", ast.unparse(node)) for node in raises):
        raised = f"{kind}: {shortened(error.message, 300)}".removesuffix(": ")
        hint = "Look at the condition that leads to the raise."
        return f"Raises {kind} where it should not", f"Your own code raises {raised}", hint
    quoted = _QUOTED.search(error.message)
    name = quoted[1] if quoted else "this name"
    if own := _missing_attribute(inquiry, error):
        return own
    if words := words_for(kind, error.message):
        return (
            words.title,
            f"{words.meaning} {said}",
            words.hint or _hint_from_the_line(inquiry, error),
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
        other = near_miss(name, _known_names(inquiry))
        message = f"Nothing called {name} exists at this point." + (
            f" Did you mean {other}?" if other else ""
        )
        is_module = name in sys.stdlib_module_names and not other
        return (
            "An unknown name",
            message,
            f"If you mean the module, write: import {name}" if is_module else None,
        )
    if kind == "EOFError":
        message = "input() was called when the input was all used up."
        if any(function == inquiry.function for function, _ in error.frames):
            message += inquiry.kind.input_advice
        return (
            "input() has nothing left to read",
            message,
            "Count how many times your code calls input().",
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
            f"A dictionary or set has no key {shortened(error.message, 80)}.",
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
