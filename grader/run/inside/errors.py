"""Describes the error that stopped a program, and tells it from one of the harness's own."""

from __future__ import annotations

from grader.tagging import tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.run.inside.messages import Details

# The student's files as their code names them, each with what is added to its lines in a report.
# The first is as in source/parsing.py, which is too slow to import here.
PROGRAM_FILES = {"<program>": 0}
_HARNESS = [
    f"grader.run.inside.{name}"
    for name in ("errors", "folder", "harness", "host", "jobs", "loader", "log", "tracer")
]
MAX_FRAMES = 8
MAX_VARIABLES = 48
MAX_VALUE_CHARACTERS = 2000


class OutOfSteps(BaseException):
    """Ends a call that is on trial, and spares the process."""


class TooManyStrokesError(BaseException):
    """A turtle has passed its limit. A program's `except Exception` does not catch it."""


def hand_over(function: Callable[..., Any], args: list[Any]) -> Any:
    """An error that is raised right here, such as for a missing parameter, is the program's."""
    return function(*args)


def programs_error(error: BaseException, with_variables: bool) -> Details:
    """Describes an error that came up through the program's code, unless the harness made it."""
    entry = error.__traceback__
    while entry and entry.tb_next:
        entry = entry.tb_next
    if entry and entry.tb_frame.f_globals.get("__name__") in _HARNESS:
        is_handed_over = entry.tb_frame.f_code is hand_over.__code__
        if not (is_handed_over or isinstance(error, MemoryError | RecursionError | OutOfSteps)):
            raise RuntimeError("The harness raised an error.") from error
    return describe_error(error, with_variables)


def describe_error(error: BaseException, with_variables: bool) -> Details:
    if isinstance(error, MemoryError):
        stop = "memory"
    elif isinstance(error, SystemExit):
        stop = "exited_early"
    elif isinstance(error, TooManyStrokesError):
        stop = "output_limit"
    else:
        stop = "forbidden" if isinstance(error, PermissionError) else "exception"
    frames = []
    innermost, other_file = None, ""
    entry = error.__traceback__
    while entry is not None:
        file = entry.tb_frame.f_code.co_filename
        if file in PROGRAM_FILES:
            innermost, other_file = entry.tb_frame, ""
            frames.append([innermost.f_code.co_name, entry.tb_lineno + PROGRAM_FILES[file]])
        elif file.startswith("<module "):
            other_file = f"{file[8:-1]}.py, line {entry.tb_lineno}"
        entry = entry.tb_next
    if len(frames) > MAX_FRAMES:
        frames[MAX_FRAMES // 2 : -MAX_FRAMES // 2] = []
    try:
        message = str(error)[:500]
    except BaseException:
        message = ""
    variables: dict[str, str] = {}
    if innermost is not None and stop == "memory":
        innermost.f_globals.clear()
        error.__traceback__ = innermost = None  # frees the memory that this report needs
    elif innermost is not None and with_variables:
        used = innermost.f_code.co_names
        variables = tagged_variables({k: v for k, v in innermost.f_globals.items() if k in used})
        variables.update(tagged_variables(innermost.f_locals))
    details: Details = {"stop": stop}
    name, *bases = (kind.__name__[:80] for kind in type(error).__mro__[:12])
    if isinstance(error, SystemExit):
        code = error.code
        message = "" if isinstance(code, int | None) else message
        details["failure"] = code is not None and not (isinstance(code, int) and code == 0)
    details["error"] = {
        "type_name": name,
        "message": message,
        "frames": frames,
        "variables": variables,
        "other_file": other_file,
        "bases": bases,
    }
    return details


def is_from_the_program(details: Details) -> bool:
    """Whether a line of the program's own was running when the described error was raised."""
    return bool(details["error"]["frames"])


def tagged_variables(scope: Any) -> dict[str, str]:
    variables: dict[str, str] = {}
    entries = list(scope.items())
    if "self" in scope and type(scope["self"]).__dictoffset__:
        attributes = object.__getattribute__(scope["self"], "__dict__")
        entries += [(f"self.{name}", value) for name, value in list(attributes.items())]
    for name, value in entries:
        if type(name) is str and name[:1] not in "._":
            text = tag(value)
            if not text.startswith('{"object"') and len(text) <= MAX_VALUE_CHARACTERS:
                if len(variables) == MAX_VARIABLES:  # Parameters come first, so they are in.
                    return variables | {"(other variables)": tag("too many to show")}
                variables[name] = text
    return variables
