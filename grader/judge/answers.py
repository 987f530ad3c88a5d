"""Compares a returned value with the accepted ones."""

import ast
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

from grader.cases import Compare
from grader.judge.text import is_close, same_text
from grader.tagging import tag
from grader.values import untag

T = TypeVar("T")
U = TypeVar("U")
_EXACT = Compare()
_MOST_SWAPS = 100
_OBJECT = re.compile(r'\{"object":"(\w+)"')
_LAZY = re.compile(r"^(map|filter|zip|enumerate|reversed|chain|islice|\w+iterator)$")


class AnswerMatch(NamedTuple):
    """Which accepted answer a value stands for, and how it falls short of being that answer."""

    answer: str | None  # tagged; None if it stands for none of them
    wrong_type: bool = False
    wrong_keys: tuple[str, ...] = ()
    float_for_int: bool = False


def same(
    actual: Any, expected: Any, in_any_sequence: bool = False, compare: Compare = _EXACT
) -> bool:
    """Equal and of the same types, but 3.0 is 3, and floats may differ by rounding."""
    if in_any_sequence and isinstance(expected, list) and isinstance(actual, list | tuple | str):
        return len(actual) == len(expected) and all(map(same, actual, expected, repeat(True)))
    if type(actual) in (int, float) and type(expected) in (int, float):
        return is_close(actual, expected, compare.tolerance)
    if type(actual) is not type(expected):
        return False
    if isinstance(expected, str):
        return same_text(actual, expected, compare)
    if not isinstance(expected, list | tuple | dict | set):
        return bool(actual == expected)
    # Only the outermost order is ignored: a list of pairs keeps its pairs.
    inner = compare._replace(ignored=tuple(each for each in compare.ignored if each != "order"))

    def same_part(ours: Any, theirs: Any) -> bool:
        return same(ours, theirs, compare=inner)

    if len(actual) != len(expected):
        return False
    if isinstance(expected, dict):
        return actual.keys() == expected.keys() and all(
            same(actual[key], expected[key], compare=compare) for key in expected
        )
    if isinstance(expected, set) and (actual == expected or inner == _EXACT):
        return bool(actual == expected)
    if isinstance(expected, set) or inner != compare:
        return not any(unpaired(sorted(expected, key=tag), sorted(actual, key=tag), same_part))
    return all(map(same_part, actual, expected))


def same_classes(actual: str, expected: str) -> bool:
    """Whether two tagged values hold objects of the same classes. All lazy sequences are one."""
    ours, theirs = (
        {_LAZY.sub("generator", name) for name in _OBJECT.findall(text)}
        for text in (actual, expected)
    )
    return ours == theirs


def unpaired(
    expected: Sequence[T], actual: Sequence[U], match: Callable[[U, T], bool]
) -> tuple[list[T], list[U]]:
    """The first expected one that finds no partner, and the actual ones that have none."""
    partner: dict[int, int] = {}  # for an actual one's place, the expected one's

    def pair(wanted: int, tried: set[int]) -> bool:
        free = (n for n in range(len(actual)) if n not in partner)
        place = next((n for n in free if match(actual[n], expected[wanted])), None)
        for n in list(partner) if place is None and len(tried) < _MOST_SWAPS else ():
            if n not in tried and match(actual[n], expected[wanted]):
                tried.add(n)
                if pair(partner[n], tried):
                    place = n
                    break
        if place is not None:
            partner[place] = wanted
        return place is not None

    missing = next(([each] for n, each in enumerate(expected) if not pair(n, set())), [])
    rest = (each for n, each in enumerate(actual) if n not in partner)
    return missing, [
        each for each in rest if not (missing and any(match(each, e) for e in expected))
    ]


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
    value: str,
    accepted: tuple[str, ...],
    key_order: tuple[str, ...],
    graded_keys: tuple[str, ...],
    compare: Compare = _EXACT,
) -> AnswerMatch:
    """`graded_keys` are the keys of a dict answer that have a rubric item to themselves."""
    if value in accepted:
        return AnswerMatch(value)
    actual = untag(value)
    choices = [(answer, untag(answer)) for answer in accepted]
    for answer, expected in choices:
        if same(actual, expected, compare=compare):
            is_float = type(actual) is float and type(expected) is int
            return AnswerMatch(answer, float_for_int=is_float and compare.tolerance is None)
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
