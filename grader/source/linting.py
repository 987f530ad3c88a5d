"""What pyflakes and pycodestyle find in a file, by the codes that flake8 has made usual."""

import ast
import io
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

import pycodestyle  # type: ignore[import-untyped]
from pyflakes.checker import Checker  # type: ignore[import-untyped]

from grader.source.parsing import PROGRAM_FILE

# pyflakes has no codes of its own. What it says of code that cannot run is left to the checks.
_PYFLAKES_CODES = {
    "UnusedImport": "F401",
    "ImportShadowedByLoopVar": "F402",
    "ImportStarUsed": "F403",
    "FStringMissingPlaceholders": "F541",
    "MultiValueRepeatedKeyLiteral": "F601",
    "AssertTuple": "F631",
    "IsLiteral": "F632",
    "IfTuple": "F634",
    "RedefinedWhileUnused": "F811",
    "UndefinedName": "F821",
    "UnusedVariable": "F841",
    "RaiseNotImplemented": "F901",
}
_NEVER_FOUND = ("W505", "E133")  # Each needs a setting that is off.


class Lint(NamedTuple):
    line: int
    code: str
    said: str  # in the linter's words
    name: str = ""  # that it is about, if any


class _Checker(pycodestyle.Checker):  # type: ignore[misc]
    """A comment of the student's cannot switch a rule off."""

    noqa = property(lambda self: False, lambda self, value: None)

    def __init__(self, text: str, options: Any) -> None:
        super().__init__(lines=io.StringIO(text).readlines(), options=options)
        self.found: list[Lint] = []
        self.report_error = lambda line, _, said, __: self.found.append(
            Lint(line, said[:4], said[5:])
        )


@cache
def _options(codes: tuple[str, ...], line_length: int) -> Any:
    """Each setting is given, so that none comes from a file of the user's."""
    settings = {"hang_closing": False, "indent_size": 4, "max_doc_length": None, "verbose": 0}
    return pycodestyle.StyleGuide(select=codes, max_line_length=line_length, **settings).options


def is_a_code(code: str) -> bool:
    options = _options(("E", "W"), 79)
    checks = (check for _, check, _ in (*options.physical_checks, *options.logical_checks))
    known = {
        each for check in checks for each in pycodestyle.ERRORCODE_REGEX.findall(check.__doc__)
    }
    return code in {*known, *_PYFLAKES_CODES.values()} and code not in _NEVER_FOUND


def lints(
    text: str, codes: tuple[str, ...], line_length: int, given: Collection[str]
) -> list[Lint]:
    """`given` are the names that the file may use without defining them. Raises SyntaxError."""
    messages = Checker(ast.parse(text, PROGRAM_FILE), builtins=given, withDoctest=False).messages
    checker = _Checker(text, _options(codes, line_length))
    checker.check_all()
    found = checker.found
    for each in messages:
        code, names = _PYFLAKES_CODES.get(type(each).__name__, ""), each.message_args
        name = str(names if isinstance(names, str) else next(iter(names), ""))
        found.append(Lint(each.lineno, code, each.message % names, name))
    return sorted({lint for lint in found if lint.code in codes})
