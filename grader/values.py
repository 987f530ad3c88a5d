"""Reading tagged values back, packing arguments, and showing both to people."""

import json
import marshal
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from grader.tagging import PACKING_VERSION


@dataclass(frozen=True, repr=False)
class Opaque:
    """Stands for a value that is not plain data."""

    type_name: str

    def __repr__(self) -> str:
        name = self.type_name
        return f"<{name} object>" if name[:1].isupper() else f"<a {name}>"


def pack(args: Sequence[Any]) -> bytes:
    return marshal.dumps(list(args), PACKING_VERSION)


def unpack(packed: bytes) -> list[Any]:
    """A fresh copy of arguments that the grader packed. Never for a student's bytes."""
    args: list[Any] = marshal.loads(packed)
    return args


def _untag_object(tagged: dict[str, Any]) -> Any:
    ((kind, content),) = tagged.items()
    if kind == "dict":
        return dict(content)
    if kind == "tuple":
        return tuple(content)
    if kind == "set":
        return set(content)
    return Opaque(str(content)[:60])


_DECODER = json.JSONDecoder(object_hook=_untag_object)


def untag(text: str) -> Any:
    """Safe on any text: a student's program can write what it likes to the log."""
    try:
        return _DECODER.decode(text)
    except (ValueError, TypeError, RecursionError):
        return Opaque("value that cannot be read")


def shown(value: Any, limit: int = 400, key_order: Sequence[Any] = ()) -> str:
    """A repr that is bounded, and the same in every process."""
    if isinstance(value, dict) and key_order:
        value = {key: value[key] for key in key_order if key in value} | value
    try:
        if isinstance(value, set) and value:
            text = "{" + ", ".join(sorted(map(repr, value))) + "}"
        else:
            text = repr(value)
    except (RecursionError, ValueError):
        text = "<a very large value>"
    return shortened(text, limit)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def from_the_difference(one: str, other: str, limit: int) -> tuple[str, str]:
    """Both shortened. If that would cut off where they first differ, they start just before it."""
    same = next((n for n, pair in enumerate(zip_longest(one, other)) if pair[0] != pair[1]), 0)
    if same > limit - 10 and max(len(one), len(other)) > limit:
        one, other = ("..." + text[same - limit // 4 :] for text in (one, other))
    return shortened(one, limit), shortened(other, limit)


def as_json(value: Any) -> Any:
    """The nearest value that JSON can hold."""
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return [as_json(item) for item in sorted(value, key=repr)]
    if isinstance(value, float) and value - value != 0:
        return repr(value)
    return value if value is None or isinstance(value, str | int | float) else repr(value)
