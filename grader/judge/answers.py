"""Compares a returned value with the accepted ones."""

import ast
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from grader.tagging import tag
from grader.values import untag


class AnswerMatch(NamedTuple):
    """Which accepted answer a value stands for, and how it falls short of being that answer."""

    answer: str | None  # tagged; None if it stands for none of them
    wrong_type: bool = False
    wrong_keys: tuple[str, ...] = ()
    float_for_int: bool = False


def same(actual: Any, expected: Any, in_any_sequence: bool = False) -> bool:
    """Equal and of the same types, but 3.0 is 3, and floats may differ by rounding."""
    if in_any_sequence and isinstance(expected, list) and isinstance(actual, list | tuple | str):
        return len(actual) == len(expected) and all(map(same, actual, expected, repeat(True)))
    if type(actual) in (int, float) and type(expected) in (int, float):
        if actual == expected or type(expected) is int:
            return bool(actual == expected)
        return abs(actual) < 1e300 and math.isclose(actual, expected, rel_tol=1e-9, abs_tol=1e-12)
    if type(actual) is not type(expected):
        return False
    if isinstance(expected, list | tuple):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    if isinstance(expected, dict):
        return actual.keys() == expected.keys() and all(
            same(actual[key], expected[key]) for key in expected
        )
    return bool(actual == expected)


def _stands_for(actual: Any, expected: Any, key_order: Sequence[str]) -> bool:
    """The right answer in the wrong form: as text, 1 for True, a tuple for a dict, and the like."""
    if same(actual, expected):
        return True
    if expected is None:
        return _stands_for_nothing(actual)
    if isinstance(actual, str) and not isinstance(expected, str):
        return _stands_for(_literal(actual), expected, key_order) if actual.strip() else False
    if actual is None:
        return not expected
    if isinstance(actual, int) and isinstance(expected, int):
        return actual == expected
    if isinstance(expected, dict):
        return _stands_for_dict(actual, expected, key_order)
    containers = (list, tuple, set)
    has_a_set = set in (type(actual), type(expected))
    if has_a_set and isinstance(actual, containers) and isinstance(expected, containers):
        return sorted(map(tag, actual)) == sorted(map(tag, expected))
    if isinstance(actual, list | tuple) and isinstance(expected, list | tuple):
        return len(actual) == len(expected) and all(
            _stands_for(part, wanted, ()) for part, wanted in zip(actual, expected, strict=True)
        )
    return False


def _stands_for_nothing(actual: Any) -> bool:
    if isinstance(actual, dict):
        return all(part in (None, -1, "") for part in actual.values())
    if isinstance(actual, str):
        return not any(character.isdigit() for character in actual)
    return not actual or actual == -1


def _literal(text: str) -> Any:
    text = text.strip()
    try:
        value = ast.literal_eval(text.capitalize() if text.isalpha() else text[:500])
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return ...
    return ... if isinstance(value, str) else value


def _stands_for_dict(actual: Any, expected: dict[Any, Any], key_order: Sequence[str]) -> bool:
    if isinstance(actual, list | tuple) and set(key_order) == expected.keys():
        return same(list(actual), [expected[key] for key in key_order])
    if not isinstance(actual, dict) or not key_order:
        return False
    # A key that is shortened or in another case, such as "col" for "column".
    renamed = {
        next((k for k in key_order if k.lower()[:3] == str(key).lower()[:3]), key): value
        for key, value in actual.items()
    }
    return all(
        key in renamed and (same(renamed[key], value) or renamed[key] == str(value))
        for key, value in expected.items()
    )


@lru_cache(maxsize=4096)
def match_answer(
    value: str, accepted: tuple[str, ...], key_order: tuple[str, ...], graded_keys: tuple[str, ...]
) -> AnswerMatch:
    """`graded_keys` are the keys of a dict answer that have a rubric item to themselves."""
    if value in accepted:
        return AnswerMatch(value)
    actual = untag(value)
    choices = [(answer, untag(answer)) for answer in accepted]
    for answer, expected in choices:
        if same(actual, expected):
            return AnswerMatch(
                answer, float_for_int=type(actual) is float and type(expected) is int
            )
    for answer, expected in choices:
        if _stands_for(actual, expected, key_order):
            return AnswerMatch(answer, wrong_type=True)
    for answer, expected in choices:
        if isinstance(actual, dict) and isinstance(expected, dict):
            wrong = tuple(k for k in graded_keys if not same(actual.get(k), expected.get(k)))
            mended = actual | {key: expected.get(key) for key in wrong}
            if wrong and _stands_for(mended, expected, key_order):
                return AnswerMatch(answer, not same(mended, expected), wrong)
    return AnswerMatch(None)
