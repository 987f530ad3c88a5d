"""Why a name or an attribute was not there: it is misspelt, or it is set where nothing has run."""

import ast
import difflib
import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.inquiry import Inquiry
from grader.judge.verdicts import Verdict
from grader.run.observations import Error
from grader.source.parsing import parse
from grader.source.statements import bound_names, run_now
from grader.source.steps import step_code
from grader.source.usage import globals_used
from grader.source.wrappers import as_imported

_COMMON = {"len", "range", "print", "True", "False", "None", "enumerate", "reversed", "list", "str"}
_OWN_NAMES = "Inside a method, the object is self. A function has its parameters."
_WITHOUT_TEXT = re.compile(r"<\w+\.(\w+) object at 0x")


class Reason(NamedTuple):
    message: str
    hint: str | None = None
    line: int | None = None


def near_miss(name: str, known: set[str]) -> str | None:
    by_spelling = {other.lower().replace("_", ""): other for other in sorted(known - {name})}
    close = difflib.get_close_matches(name.lower().replace("_", ""), by_spelling, n=1, cutoff=0.75)
    return by_spelling[close[0]] if close else None


def _functions(nodes: Iterable[ast.AST]) -> list[ast.FunctionDef]:
    return [node for node in nodes if isinstance(node, ast.FunctionDef)]


def _known_names(inquiry: Inquiry, line: int) -> set[str]:
    """Those that the line can use. Another function's variables are not among them."""
    others = (f for f in _functions(inquiry.nodes) if not f.lineno <= line <= (f.end_lineno or 0))
    inside = {node for each in others for node in ast.walk(each) if node is not each}
    nodes = [node for node in inquiry.nodes if node not in inside]
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    names |= {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    return names | _COMMON | set(inquiry.kind.constants)


def _top_level_variables(inquiry: Inquiry) -> set[str]:
    nodes = (node for statement in inquiry.program.statements for node in run_now(statement))
    return {name for node in nodes if isinstance(node, ast.Assign) for name in bound_names(node)}


def _is_only_under_the_guard(inquiry: Inquiry, name: str) -> bool:
    whole = parse(inquiry.program.text)[0]
    written, imported, run = (
        any(name in bound_names(statement) for statement in each)
        for each in (whole, as_imported(whole), inquiry.program.statements)
    )
    return written and not (imported or run)


def of_a_variable(inquiry: Inquiry, name: str, line: int | None) -> Reason:
    """`line` is where it was wanted."""
    message = f"Nothing called {name} exists at this point."
    if _is_only_under_the_guard(inquiry, name):
        guard = 'if __name__ == "__main__"'
        why = f"It is set only under {guard}, which does not run when your file is imported."
        return Reason(f"{message} {why}", "A function should work from its parameters.")
    if name in _top_level_variables(inquiry):
        return Reason(f"{message} No line has given it a value yet.")
    for function in _functions(inquiry.nodes):
        own = {each.arg for each in function.args.args}.union(*map(bound_names, function.body))
        is_inside = function.lineno <= (line or 0) <= (function.end_lineno or 0)
        if name in own - globals_used(function) and not is_inside:
            return Reason(f"{message} The {name} in {function.name} exists only in that function.")
    if other := near_miss(name, _known_names(inquiry, line or 0)):
        return Reason(f"{message} Did you mean {other}?")
    return Reason(message)


def _own_class(inquiry: Inquiry, name: str) -> ast.ClassDef | None:
    classes = (node for node in inquiry.nodes if isinstance(node, ast.ClassDef))
    return {node.name: node for node in classes}.get(name)


def _misspelt(owner: ast.ClassDef, special: str) -> Reason | None:
    """Of a method that Python calls by its name, such as `__init__`."""
    methods = {each.name: each.lineno for each in _functions(owner.body)}
    # `start` is near `str`, and is no attempt at `__str__`.
    attempts = {name for name in methods if name[0] == "_" or name.strip("_") == special[2:-2]}
    if special in methods or not (other := near_miss(special, attempts)):
        return None
    message = f"Your class has {other}, and no {special}."
    return Reason(message, f"Python calls only {special}, spelt just so.", methods[other])


def of_a_constructor(inquiry: Inquiry, error: Error) -> Reason | None:
    found = re.fullmatch(r"(\w+)\(\) takes no arguments", error.message)
    if not (error.type_name == "TypeError" and found and (owner := _own_class(inquiry, found[1]))):
        return None
    message = f"{owner.name} was given arguments, and takes none."
    if reason := _misspelt(owner, "__init__"):
        return reason._replace(message=f"{message} {reason.message}")
    return Reason(message, "A class takes its arguments through its __init__.", owner.lineno)


def _attributes_set(owner: ast.ClassDef) -> dict[str, int]:
    """Each with the first line that sets it. `self.n += 1` needs it to be there already."""
    nodes = list(ast.walk(owner))
    changed = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    return {
        node.attr: node.lineno
        for node in reversed(nodes)
        if isinstance(node, ast.Attribute) and type(node.ctx) is ast.Store and node not in changed
    }


def of_an_attribute(inquiry: Inquiry, error: Error) -> Reason | None:
    """Of an object of one of the student's own classes."""
    found = re.fullmatch(r"'(\w+)' object has no attribute '(\w+)'", error.message)
    owner = _own_class(inquiry, found[1]) if found else None
    if error.type_name != "AttributeError" or not (found and owner):
        return None
    name, message = found[2], f"This {found[1]} has no attribute or method called {found[2]}."
    attributes = _attributes_set(owner)
    if name in attributes:
        if reason := _misspelt(owner, "__init__"):
            return reason._replace(message=f"{message} {reason.message}")
        return Reason(message, f"Give self.{name} a value before it is used, as in __init__.")
    # Inside the class, `self._size` does not mean the property `size`.
    methods = (f for f in _functions(ast.walk(owner)) if not (error.frames and f.decorator_list))
    lines = {each.name: each.lineno for each in methods} | attributes
    if other := near_miss(name, set(lines)):
        why = f"Your class has {other}, which is spelt a little differently."
        return Reason(f"{message} {why}", None, lines[other])
    return Reason(
        message, f"A method needs a def inside the class. An attribute needs self.{name} = ..."
    )


def of_an_objects_text(inquiry: Inquiry, verdict: Verdict) -> Reason | None:
    """If it gave Python's own text for an object, and the reference gave another."""
    seen, check = verdict.observation, verdict.check
    found = _WITHOUT_TEXT.search(seen.value + seen.compared_output)
    owner = _own_class(inquiry, found[1]) if found else None
    if not owner or _WITHOUT_TEXT.search("".join(check.accepted) + check.output):
        return None
    if any(each.name in ("__str__", "__repr__") for each in _functions(owner.body)):
        return None
    hint = "That is what Python shows for an object until its class has __str__ or __repr__."
    return _misspelt(owner, "__str__") or Reason("", hint, owner.lineno)


def of_a_steps_variable(inquiry: Inquiry, verdict: Verdict) -> Reason | None:
    """If a function took one for a global. A console would share it, and so hide the mistake."""
    earlier = verdict.case.steps[: verdict.step]
    names = {name for step in earlier for name in step_code(step.text)[1]}
    error = verdict.observation.error if verdict.has_stopped else None
    if error:
        names = {name for name in names if error.message == f"name {name!r} is not defined"}
    elif names:
        names &= _top_level_variables(inquiry)
    ran = {error.line} if error else verdict.lines_run
    for function in _functions(inquiry.nodes) if names else ():
        taken = names.intersection(globals_used(function)).difference(inquiry.kind.settable)
        for node in ast.walk(function):
            if isinstance(node, ast.Name) and node.id in taken and node.lineno in ran:
                message = (
                    f"Your code uses {node.id} as a global variable, "
                    f"and the {node.id} of this example is not that."
                )
                return Reason(message, _OWN_NAMES, node.lineno)
    return None
