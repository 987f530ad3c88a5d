"""Compares a returned value with the accepted ones."""

import ast
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from grader.cases import Compare
from grader.judge.sameness import Sameness, same
from grader.judge.text import SLIPS
from grader.values import Held, Instance, Table, as_plain_data, untag

_EXACT = Compare()


class AnswerMatch(NamedTuple):
    """Which accepted answer a value stands for, and how it falls short of being that answer."""

    answer: str | None  # tagged; None if it stands for none of them
    wrong_type: bool = False
    wrong_keys: tuple[str, ...] = ()
    float_for_int: bool = False
    unknown: str = ""  # what could not be compared, if all the rest is the same
    is_slip: bool = False  # an object's text differs in capitals, spacing or punctuation


def _stands_for(actual: Any, expected: Any, key_order: Sequence[str]) -> bool:
    """The right answer in the wrong form: as text, 1 for True, a tuple for a dict, and the like."""
    if same(actual, expected):
        return True
    if objects := [
        each for each in (actual, expected) if isinstance(each, Held | Table | Instance)
    ]:
        if objects[1:] and actual.type_name == expected.type_name:
            return False
        if expected is None:  # Nearly any text would pass for None, and this is no attempt at it.
            return bool(as_plain_data(actual) == "None")
        return _stands_for(as_plain_data(actual), as_plain_data(expected), key_order)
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
        return same(list(actual), list(expected), compare=Compare(("order",)))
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
    value: str,
    accepted: tuple[str, ...],
    key_order: tuple[str, ...],
    graded_keys: tuple[str, ...],
    compare: Compare = _EXACT,
    looked_into: frozenset[str] = frozenset(),
) -> AnswerMatch:
    """`graded_keys` are the keys of a dict answer that have a rubric item to themselves."""
    if value in accepted:
        return AnswerMatch(value)
    actual = untag(value)
    choices = [(answer, untag(answer)) for answer in accepted]
    for answer, expected in choices:
        is_same, unknown = Sameness(compare, looked_into).of(actual, expected)
        if unknown:
            return AnswerMatch(None, unknown=unknown)
        if is_same:
            is_float = type(actual) is float and type(expected) is int
            return AnswerMatch(answer, float_for_int=is_float and compare.tolerance is None)
    loosely = Sameness(compare._replace(slips=SLIPS), looked_into)
    for answer, expected in choices:
        if '{"instance":' in answer and loosely.same(actual, expected):
            return AnswerMatch(answer, is_slip=True)
        if _stands_for(actual, expected, key_order):
            return AnswerMatch(answer, wrong_type=True)
    for answer, expected in choices:
        if isinstance(actual, dict) and isinstance(expected, dict):
            wrong = tuple(k for k in graded_keys if not same(actual.get(k), expected.get(k)))
            mended = actual | {key: expected.get(key) for key in wrong}
            if wrong and _stands_for(mended, expected, key_order):
                return AnswerMatch(answer, not same(mended, expected), wrong)
    return AnswerMatch(None)
