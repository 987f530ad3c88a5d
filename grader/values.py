"""Reading tagged values back, packing arguments, and showing both to people."""

import json
import marshal
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from grader.tagging import PACKING_VERSION


# These stand for values that are not plain data. Only the judge can say whether two are the same.
@dataclass(frozen=True, repr=False, eq=False)
class Opaque:
    """A value of which nothing is known but its class."""

    type_name: str

    def __repr__(self) -> str:
        name = self.type_name
        return f"<{name} object>" if name[:1].isupper() else f"<a {name}>"


@dataclass(frozen=True, repr=False, eq=False)
class Held:
    """An object of Python's or a library's, such as a generator, an array or a date."""

    type_name: str
    content: Any  # its items, or its text

    def __repr__(self) -> str:
        return f"{Opaque(self.type_name)!r}, holding {self.content!r}"


@dataclass(frozen=True, repr=False, eq=False)
class Table:
    """A DataFrame or a Series. A missing cell is None."""

    type_name: str
    columns: list[Any] | None  # None for a Series
    index: list[Any]
    rows: list[tuple[Any, ...]]

    def __repr__(self) -> str:
        if self.columns is None:
            return f"{self.type_name}({[row[0] for row in self.rows]}, index={self.index})"
        cells = list(map(list, self.rows))
        return f"{self.type_name}({cells}, columns={self.columns}, index={self.index})"


@dataclass(frozen=True, repr=False, eq=False)
class Instance:
    """An object of one of the program's own classes."""

    type_name: str
    texts: list[Any]  # from `__str__` and then `__repr__`, if its class writes them
    fields: dict[str, Any]  # the public ones, properties among them
    class_fields: dict[str, Any]
    variable: str  # of a case's steps, if it is the value of one
    plain: Any = None  # its items, if its class derives from list, tuple or dict

    def __repr__(self) -> str:
        if self.texts and isinstance(self.texts[0], str):
            return self.texts[0]
        if self.plain is not None and not (self.fields and isinstance(self.plain, tuple)):
            return repr(self.plain)
        fields = ", ".join(f"{name}={value!r}" for name, value in self.fields.items())
        return f"{self.type_name}({fields})" if fields else repr(Opaque(self.type_name))


def as_plain_data(value: Any) -> Any:
    """With each object's items, text or fields in its place, as a hook or an author knows it."""
    if isinstance(value, Held):
        return as_plain_data(value.content)
    if isinstance(value, Table):
        cells = [row[0] if value.columns is None else list(row) for row in value.rows]
        return as_plain_data(cells)
    if isinstance(value, Instance):
        shows = value.texts[0] if value.texts else value.fields
        return as_plain_data(shows if value.plain is None else value.plain)
    if isinstance(value, dict):
        return {_plain_key(key): as_plain_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(as_plain_data, value))
    return set(map(_plain_key, value)) if isinstance(value, set) else value


def _plain_key(key: Any) -> Any:
    plain = as_plain_data(key)
    return _hashable(plain) if isinstance(plain, str | tuple) else key


def pack(args: Sequence[Any]) -> bytes:
    return marshal.dumps(list(args), PACKING_VERSION)


def unpack(packed: bytes) -> list[Any]:
    """A fresh copy of arguments that the grader packed. Never for a student's bytes."""
    args: list[Any] = marshal.loads(packed)
    return args


def _hashable(value: Any) -> Any:
    """A set can be a key, or lie in another, only if it was a frozenset."""
    if isinstance(value, tuple):
        return tuple(map(_hashable, value))
    return frozenset(value) if isinstance(value, set) else value


def _untag_object(tagged: dict[str, Any]) -> Any:
    ((kind, content),) = tagged.items()
    if kind == "dict":
        return {_hashable(key): item for key, item in content}
    if kind == "ordered":
        return OrderedDict((_hashable(key), item) for key, item in content)
    if kind == "tuple":
        return tuple(content)
    if kind == "set":
        return set(map(_hashable, content))
    if kind == "object":
        return Opaque(str(content)[:60])
    name, parts = str(content[0])[:60], content[1:]
    if kind == "table":
        columns, index, *cells = parts
        if len(cells) != (1 if columns is None else len(columns)):
            raise ValueError("not a table")
        rows = [row[1:] for row in zip(index, *cells, strict=True)]
        return Table(name, columns and list(columns), list(index), rows)
    if kind == "instance":
        texts, fields, class_fields, variable, *plain = parts
        return Instance(name, list(texts), dict(fields), dict(class_fields), str(variable), *plain)
    return Held(name, *parts)


_DECODER = json.JSONDecoder(object_hook=_untag_object)


def untag(text: str) -> Any:
    """Safe on any text: a student's program can write what it likes to the log."""
    try:
        return _DECODER.decode(text)
    except (ValueError, TypeError, LookupError, RecursionError):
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
