"""Reads `forbid` and `require`. An entry that nothing could ever match is refused."""

import builtins
import keyword
import re
from importlib import import_module

from grader.assignment.fields import Field
from grader.assignment.schema import Keys
from grader.assignment.spec import Rules
from grader.source.rules import BUILT_IN_METHODS, OPERATORS, SYNTAX

_RULE = re.compile(r"(import |\.)?[^\W\d]\w*(\.\w+)*")
_USUAL_MODULES = ("math", "statistics", "itertools", "functools", "collections", "copy", "random")


def read_rules(keys: Keys) -> Rules:
    def entries(key: str) -> tuple[str, ...]:
        fields = keys.fields[key].one_or_items() if key in keys else ()
        return tuple(_rule(field, key) for field in fields)

    return Rules(entries("forbid"), entries("require"))


def _rule(field: Field, key: str) -> str:
    rule = " ".join(field.text().split()).removesuffix("()")
    if rule in (*SYNTAX, *OPERATORS.values(), "recursion", "docstring"):
        return rule
    is_bare = rule.isidentifier() and not hasattr(builtins, rule)
    if is_bare and rule in BUILT_IN_METHODS and not _is_a_usual_function(rule):
        field.fail(f'{rule} is a method. Write it with its dot, as ".{rule}".')
    # A student's own function may be required. It is never a breach of `forbid`.
    is_unknown = is_bare and key == "forbid" and not _is_a_usual_function(rule)
    if not _RULE.fullmatch(rule) or keyword.iskeyword(rule) or is_unknown:
        field.fail(
            f'"{key}" cannot hold "{rule}". Give a function (sorted, heapq.merge), '
            'a method (.sort), a module (import re), an operator ("%"), recursion, docstring, '
            f"or one of: {', '.join(SYNTAX)}."
        )
    return rule


def _is_a_usual_function(name: str) -> bool:
    return any(hasattr(import_module(module), name) for module in _USUAL_MODULES)
