"""Which kind a problem of the YAML is. A new kind is added here."""

import ast
from fractions import Fraction

from grader.assignment.bundle import Bundle
from grader.assignment.spec import ProblemSpec
from grader.errors import UnusableError
from grader.kinds.boxed import BoxedScript
from grader.kinds.function import Function
from grader.kinds.kind import Kind
from grader.kinds.script import Script
from grader.source.boxes import Edition
from grader.source.fingerprints import fingerprint, without_bare_text


def kind_of(spec: ProblemSpec, bundle: Bundle) -> Kind:
    if spec.function is None:
        return Script(spec.file_name)
    arguments = _split(bundle, spec.reference, spec.function)[1].args
    parameters = tuple(argument.arg for argument in (*arguments.posonlyargs, *arguments.args))
    if spec.boxes is None:
        return Function(spec.file_name, spec.function, parameters)
    head, _, tail = _split(bundle, str(spec.starter), spec.function)
    if not tail:
        starter = bundle.path(str(spec.starter))
        raise UnusableError(f"{starter}: no box follows the function to call it.")
    own = Edition(tuple(map(fingerprint, head)), tuple(map(fingerprint, tail)))
    return BoxedScript(
        spec.file_name,
        spec.function,
        parameters,
        ast.unparse(ast.Module(head, [])),
        ast.unparse(ast.Module(tail, [])),
        (own, *spec.boxes.other_editions),
        spec.boxes.variables,
        Fraction(spec.boxes.penalty),
    )


def _split(
    bundle: Bundle, file: str, function: str
) -> tuple[list[ast.stmt], ast.FunctionDef, list[ast.stmt]]:
    """A file's statements above the function's definition, that definition, and those below."""
    try:
        body = without_bare_text(ast.parse(bundle.read(file), file).body)
    except (SyntaxError, ValueError) as error:
        raise bundle.blame(error, file, "does not compile") from error
    for index, statement in enumerate(body):
        if isinstance(statement, ast.FunctionDef) and statement.name == function:
            return body[:index], statement, body[index + 1 :]
    message = f"there is no function called {function} at its top level."
    raise UnusableError(f"{bundle.path(file)}: {message}")
