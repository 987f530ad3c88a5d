"""Python values as tagged JSON text, the only form in which they leave a student's process.

Equal values give equal text: dict keys and set members are sorted, and `True`, `1` and `1.0`
stay apart. A subclass is read through its base type, so no `__eq__` of its own has a say.
The sandboxed process imports this module, so it imports next to nothing itself.
"""

from __future__ import annotations

import sys
from _collections import OrderedDict  # type: ignore[import-not-found]
from _json import encode_basestring_ascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable
    from typing import Any

quoted = encode_basestring_ascii
# This marshal has no back-references: equal arguments pack alike, and no rows come back shared.
PACKING_VERSION = 2
MAX_DEPTH = 24
MAX_CHARACTERS = 100_000
OPAQUE = '{"object":'
ORDERED = '{"ordered":'
TOO_LARGE = OPAQUE + '"very large value"}'
EXITED = OPAQUE + '"exit"}'  # in the place of the value of a call that ends the program
_TOO_LONG = 10**4300  # Python refuses to write such a number out.
_CONTAINERS = (list, tuple, dict, set)
EXTENDED = (list, tuple, dict)  # A program's own class may derive from these, as a namedtuple does.
_SPECIAL_FLOATS = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}


class TooLargeError(Exception):
    pass


def opaque(type_name: str) -> str:
    """In the place of a value of which nothing is known."""
    return OPAQUE + quoted(type_name) + "}"


def raised(type_name: str) -> str:
    """In the place of the value of a call that raises."""
    return opaque(f"raised {type_name}")


def tag(value: object, own_modules: Collection[str] = ()) -> str:
    """It runs no code of the value's own. `run/inside/contents.py` looks into objects too."""

    def by_name(part: object) -> str:
        cls = type(part)
        is_plain = issubclass(cls, EXTENDED) and cls.__module__ not in own_modules
        return "" if is_plain else opaque(cls.__name__)

    try:
        text = _tag(value, MAX_DEPTH, by_name)
    except (TooLargeError, RuntimeError):  # such as when a thread changes it meanwhile
        return TOO_LARGE
    return text if len(text) <= MAX_CHARACTERS else TOO_LARGE


def tag_part(value: object, of_an_object: Callable[[Any], str]) -> str:
    """Raises TooLargeError. A subclass for which `of_an_object` gives "" is read as its base."""
    return _tag(value, MAX_DEPTH, of_an_object)


def ordered_items(value: Any) -> list[tuple[Any, Any]]:
    """Of an OrderedDict. `dict.items` does not follow its `move_to_end`."""
    return [(key, dict.__getitem__(value, key)) for key in OrderedDict.__iter__(value)]


def _tag(value: Any, depth: int, other: Callable[[Any], str]) -> str:
    kind = type(value)
    if kind is str:
        return quoted(value)
    if kind is int and -_TOO_LONG < value < _TOO_LONG:
        return repr(value)
    if value is None:
        return "null"
    if kind is bool:
        return "true" if value else "false"
    if not depth:
        raise TooLargeError
    depth -= 1
    if kind in _CONTAINERS and len(value) * 2 > MAX_CHARACTERS:
        raise TooLargeError
    if kind is list:
        if value and type(value[0]) is str:
            try:
                return _bracketed(map(quoted, value))
            except TypeError:
                pass  # Not all of them are text.
        return _bracketed([_tag(item, depth, other) for item in value])
    if kind not in EXTENDED and issubclass(kind, EXTENDED) and (text := other(value)):
        return text
    if issubclass(kind, dict):
        is_ordered = issubclass(kind, OrderedDict)
        entries = ordered_items(value) if is_ordered else dict.items(value)
        pairs = [f"[{_tag(k, depth, other)},{_tag(v, depth, other)}]" for k, v in entries]
        if is_ordered:
            return ORDERED + _bracketed(pairs) + "}"
        pairs.sort()
        return '{"dict":' + _bracketed(pairs) + "}"
    return _tag_rare(value, kind, depth, other)


def _tag_rare(value: Any, kind: type, depth: int, other: Callable[[Any], str]) -> str:
    if issubclass(kind, float):
        text = float.__repr__(value)
        return _SPECIAL_FLOATS.get(text, text)
    if issubclass(kind, int):
        if int.__abs__(value) >= _TOO_LONG:
            raise TooLargeError
        return int.__repr__(value)
    if issubclass(kind, str):
        return quoted(value)
    for base in (list, tuple, set, frozenset):
        if issubclass(kind, base):
            items = [_tag(item, depth, other) for item in base.__iter__(value)]
            if base is list:
                return _bracketed(items)
            sort, items = ("tuple", items) if base is tuple else ("set", sorted(items))
            return f'{{"{sort}":{_bracketed(items)}}}'
    numpy = sys.modules.get("numpy")
    if numpy is not None and issubclass(kind, numpy.generic):
        return _tag(numpy.generic.item(value), depth, other)
    return other(value)


def _bracketed(parts: Iterable[str]) -> str:
    text = ",".join(parts)
    if len(text) > MAX_CHARACTERS:
        raise TooLargeError
    return f"[{text}]"
