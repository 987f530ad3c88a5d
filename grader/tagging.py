"""Python values as tagged JSON text, the only form in which they leave a student's process.

Equal values give equal text: dict keys and set members are sorted, and `True`, `1` and `1.0`
stay apart. A subclass is read through its base type, so no `__eq__` of its own has a say.
The sandboxed process imports this module, so it imports next to nothing itself.
"""

from __future__ import annotations

import sys
from _json import encode_basestring_ascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

quoted = encode_basestring_ascii
# This marshal has no back-references: equal arguments pack alike, and no rows come back shared.
PACKING_VERSION = 2
MAX_DEPTH = 24
MAX_CHARACTERS = 100_000
OPAQUE = '{"object":'
TOO_LARGE = OPAQUE + '"very large value"}'
EXITED = OPAQUE + '"exit"}'  # in the place of the value of a call that ends the program
_CONTAINERS = (list, tuple, dict, set)
_SPECIAL_FLOATS = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}


class _TooLargeError(Exception):
    pass


def tag(value: object) -> str:
    try:
        text = _tag(value, MAX_DEPTH)
    except (_TooLargeError, RecursionError, RuntimeError, ValueError):
        return TOO_LARGE
    return text if len(text) <= MAX_CHARACTERS else TOO_LARGE


def raised(type_name: str) -> str:
    """In the place of the value of a call that raises."""
    return OPAQUE + quoted(f"raised {type_name}") + "}"


def as_plain_data(value: Any, own_modules: tuple[str, ...] = (), depth: int = MAX_DEPTH) -> Any:
    """What an object stands for: a generator's or an array's items, or the text that it prints as.

    This runs the object's own code. It can make an answer one of the wrong type, never a right one.
    An object of a class from `own_modules` stays as it is, unless it is a member of an enum.
    """
    kind: Any = type(value)
    if not depth or OPAQUE not in tag(value):
        return value
    if kind.__module__ in own_modules and not issubclass(kind, list | tuple | dict):
        return str(value) if hasattr(kind, "__members__") else value

    def plain(part: Any) -> Any:
        return as_plain_data(part, own_modules, depth - 1)

    if hasattr(kind, "keys"):
        return {_plain_key(key, plain(key)): plain(value[key]) for key in value}
    if hasattr(kind, "tolist"):
        return value.tolist()
    if hasattr(kind, "__iter__"):
        items = [item for _, item in zip(range(MAX_CHARACTERS), value, strict=False)]
        return items if len(items) == MAX_CHARACTERS else list(map(plain, items))
    has_own_text = kind.__repr__ is not object.__repr__ or kind.__str__ is not object.__str__
    return str(value) if has_own_text and not callable(value) else value


def _plain_key(key: Any, plain: Any) -> Any:
    return key if plain is key else tag(plain)


def _tag(value: Any, depth: int) -> str:
    kind = type(value)
    if kind is str:
        return quoted(value)
    if kind is int:
        return repr(value)
    if value is None:
        return "null"
    if kind is bool:
        return "true" if value else "false"
    if not depth:
        raise _TooLargeError
    depth -= 1
    if kind in _CONTAINERS and len(value) * 2 > MAX_CHARACTERS:
        raise _TooLargeError
    if kind is list:
        if value and type(value[0]) is str:
            try:
                return _bracketed(map(quoted, value))
            except TypeError:
                pass  # Not all of them are text.
        return _bracketed([_tag(item, depth) for item in value])
    if issubclass(kind, dict):
        pairs = [f"[{_tag(key, depth)},{_tag(item, depth)}]" for key, item in dict.items(value)]
        pairs.sort()
        return '{"dict":' + _bracketed(pairs) + "}"
    return _tag_rare(value, kind, depth)


def _tag_rare(value: Any, kind: type, depth: int) -> str:
    if issubclass(kind, float):
        text = float.__repr__(value)
        return _SPECIAL_FLOATS.get(text, text)
    if issubclass(kind, int):
        return int.__repr__(value)
    if issubclass(kind, str):
        return quoted(value)
    if issubclass(kind, list):
        return _bracketed([_tag(item, depth) for item in list.__iter__(value)])
    if issubclass(kind, tuple):
        return '{"tuple":' + _bracketed([_tag(item, depth) for item in tuple.__iter__(value)]) + "}"
    if kind is set or kind is frozenset:
        return '{"set":' + _bracketed(sorted(_tag(item, depth) for item in value)) + "}"
    numpy = sys.modules.get("numpy")
    if numpy is not None and issubclass(kind, numpy.generic):
        return _tag(numpy.generic.item(value), depth)
    return OPAQUE + quoted(kind.__name__) + "}"


def _bracketed(parts: Iterable[str]) -> str:
    text = ",".join(parts)
    if len(text) > MAX_CHARACTERS:
        raise _TooLargeError
    return f"[{text}]"
