"""Reads a case: one that the YAML lists, or one that a generator yields."""

import ast
import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

from grader.assignment.bundle import inside_name
from grader.assignment.fields import Field, suggestion
from grader.assignment.rubrics import owner_of
from grader.assignment.schema import Keys, definition_of
from grader.assignment.spec import CaseSpec, Hook, Place
from grader.source.steps import plain_arguments, split_steps

MOST_TIMES = 200
_WITH_BOXES = ("stdin", "name", "item", "hidden", "weight", "returns", "prints", "argv", "files")
_WORKED = ("returns", "after", "prints", "raises")


class CaseError(ValueError):
    def __init__(self, key: str, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.key, self.line = key, line


def read_case(keys: Keys, number: int, owners: Collection[str], problem: Keys) -> CaseSpec:
    if "boxes" in problem:
        keys.field.mapping(["stdin"], _WITH_BOXES)
    if "args" in keys and (half := _half_a_tuple(keys.fields["args"])):
        half.fail(
            'YAML has no tuples, and reads this as text. Use "call", as in call: "f((1, 2))".'
        )
    try:
        case = case_spec(keys, problem["function"] or "", owner_of(keys, owners), keys.field.place)
    except CaseError as error:
        keys.fields.get(error.key, keys.field).fail(str(error), error.line)
    if "talk" in keys or "times" in keys:
        case = _with_talk(case, keys)
    return case._replace(name=keys["name"] or f"case {number}")


def read_hook(field: Field) -> Hook:
    file, _, function = field.text().rpartition(":")
    if not field.bundle.has(file):
        field.fail(f"there is no file {field.bundle.path(file)}.")
    if not callable(getattr(field.bundle.module(file), function, None)):
        field.fail(f"{file} has no function called {function}.")
    return Hook(file, function)


def _with_talk(case: CaseSpec, keys: Keys) -> CaseSpec:
    if "talk" not in keys:
        keys.fields["times"].fail('"times" says how often a conversation is played. Give "talk".')
    for key in ("stdin", "steps", *_WORKED):
        if key in keys:
            keys.fields[key].fail(f'a case with "talk" cannot have "{key}". The hook alone judges.')
    if keys["times"] > MOST_TIMES:
        keys.fields["times"].fail(f'"times" may be at most {MOST_TIMES}.')
    return case._replace(talk=read_hook(keys.fields["talk"]), times=keys["times"])


def _half_a_tuple(field: Field) -> Field | None:
    if field.kind == "seq":
        return next(filter(None, map(_half_a_tuple, field.items())), None)
    is_bare = field.kind == "str" and not getattr(field.node, "style", None)
    return field if is_bare and re.fullmatch(r"\([^()]+", field.text()) else None


def case_spec(given: Mapping[str, Any], function: str, item: str, place: Place) -> CaseSpec:
    known = definition_of("case")["properties"]
    for key in given:
        if key not in known:
            raise CaseError(key, f'unknown key "{key}". {suggestion(str(key), known)}')
    if len(given.keys() & {"args", "call", "steps"}) > 1:
        raise CaseError("", 'a case has only one of "args", "call" and "steps".')
    if "args" in given and not function:
        raise CaseError("args", '"args" needs the problem to name a "function". Or use "call".')
    args = list(given["args"]) if "args" in given else None
    steps: tuple[str, ...] = ()
    if "call" in given:
        steps = _steps("call", given["call"].strip())
        args = plain_arguments(steps[0], function)
        expression = getattr(ast.parse(steps[0]).body[0], "value", None)
        if steps[1:] or not isinstance(expression, ast.Call):
            raise CaseError(
                "call", '"call" must be one Python call. For anything else, use "steps".'
            )
    elif "steps" in given:
        text = given["steps"]
        steps = _steps("steps", text if isinstance(text, str) else "\n".join(text))
    stdin, weight = given.get("stdin"), given.get("weight", 1)
    if type(weight) not in (int, float, Fraction) or not 0 < weight < float("inf"):
        raise CaseError("weight", '"weight" must be a number above 0.')
    return CaseSpec(
        name="",
        item=item,
        hidden=bool(given.get("hidden")),
        weight=Fraction(str(weight)),
        stdin=stdin + "\n" if stdin and not stdin.endswith("\n") else stdin,
        args=args,
        worked={key: given[key] for key in _WORKED if key in given},
        place=place,
        steps=steps if args is None else (),
        argv=tuple(map(str, given.get("argv", ()))),
        files=tuple(_file(*each) for each in given.get("files", {}).items()),
    )


def _steps(key: str, text: str) -> tuple[str, ...]:
    try:
        steps = split_steps(text)
    except SyntaxError as error:
        message = f'"{key}" does not compile: {error.msg}. Write it as in a Python file.'
        raise CaseError(key, message, error.lineno or 1) from error
    if not steps:
        raise CaseError(key, f'"{key}" holds no statement. Write one, or remove the key.')
    return steps


def _file(name: str, content: str | bytes) -> tuple[str, bytes]:
    if not (path := inside_name(name)):
        message = f'"{name}" would lie outside the program\'s folder. Give a name such as data.txt.'
        raise CaseError("files", message)
    return path, content if isinstance(content, bytes) else content.encode()
