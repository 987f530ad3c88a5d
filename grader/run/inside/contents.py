"""Tags a value with all that its objects hold. `values.py` has a record for each sort of object.

This runs the objects' own code, such as `__str__` or a generator's body. So it can make an answer
a wrong one, but never a right one.
"""

from __future__ import annotations

import sys
from _collections import OrderedDict  # type: ignore[import-not-found]

from grader.tagging import (
    EXTENDED,
    MAX_CHARACTERS,
    TOO_LARGE,
    TooLargeError,
    opaque,
    ordered_items,
    quoted,
    tag_part,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

MOST_NESTED, MOST_INSTANCES = 100, 5000
MOST_CHARACTERS = 10 * MAX_CHARACTERS  # A table is larger than other answers.


def tag_contents(value: object, own_modules: Collection[str], variables: dict[int, str]) -> str:
    """`variables` has the names that a case's steps have given to objects, by their ids."""
    try:
        text = tag_part(value, _Opener(own_modules, variables).opened)
    except TooLargeError:
        return TOO_LARGE
    return text if len(text) <= MOST_CHARACTERS else TOO_LARGE


def _record(sort: str, cls: type, *parts: str) -> str:
    return f'{{"{sort}":[{",".join((quoted(cls.__name__), *parts))}]}}'


class _Opener:
    def __init__(self, own_modules: Collection[str], variables: dict[int, str]) -> None:
        self.own_modules, self.variables = own_modules, variables
        self.around: list[int] = []  # the ids of the instances that hold the one being opened
        self.instances = 0

    def tag(self, value: object) -> str:
        return tag_part(value, self.opened)

    def opened(self, value: Any) -> str:
        cls: Any = type(value)
        own = [each for each in cls.__mro__ if each.__module__ in self.own_modules]
        if issubclass(cls, EXTENDED) and not hasattr(cls, "__members__"):
            return self.instance(value, own) if own else ""
        pandas = sys.modules.get("pandas")
        if pandas and issubclass(cls, pandas.DataFrame | pandas.Series):
            return self.table(value, is_series=issubclass(cls, pandas.Series))
        if issubclass(cls, type):
            return _record("held", type, quoted(value.__name__))
        if hasattr(cls, "__members__"):  # of an enum
            return _record("held", cls, quoted(f"{cls.__name__}.{value.name}"))
        if own and not any("__iter__" in vars(each) for each in cls.__mro__ if each not in own):
            return self.instance(value, own)
        # To read a file, or an iterator that an object keeps, would spoil it for later steps.
        if hasattr(cls, "fileno") or (self.around and hasattr(cls, "__next__")):
            return opaque(cls.__name__)
        if hasattr(cls, "keys"):
            return _record("held", cls, self.tag(dict(value)))
        if hasattr(cls, "tolist"):
            shape = tuple(getattr(value, "shape", ()))
            if 0 in shape[:-1]:  # Its lists would end at the first empty one.
                return _record("held", cls, quoted(f"nothing, in the shape {shape}"))
            return _record("held", cls, self.tag(value.tolist()))
        if hasattr(cls, "__iter__") and not issubclass(cls, bytes | bytearray):
            items = [item for _, item in zip(range(MAX_CHARACTERS), value, strict=False)]
            return _record("held", cls, self.tag(items))
        if cls.__module__ == "re" and hasattr(cls, "span"):
            return _record("held", cls, self.tag([value.span(), value[0], value.groups()]))
        if cls.__name__ == "SimpleNamespace":
            return _record("held", cls, self.tag(vars(value)))
        if cls.__module__ == "decimal" and "." in str(value) and "E" not in str(value):
            return _record("held", cls, quoted(str(value).rstrip("0").rstrip(".")))  # 0.50 == 0.5
        # By Python's custom, angle brackets mark a text that does not say all of the value.
        is_told = not repr(value).startswith("<")
        return _record("held", cls, quoted(str(value))) if is_told else opaque(cls.__name__)

    def table(self, table: Any, is_series: bool) -> str:
        if table.size > MAX_CHARACTERS:
            raise TooLargeError
        columns = [table] if is_series else [column for _, column in table.items()]
        cells = (
            [None if gap else cell for cell, gap in zip(c.tolist(), c.isna(), strict=True)]
            for c in columns
        )
        labels = None if is_series else table.columns.tolist(), table.index.tolist()
        return _record("table", type(table), *map(self.tag, (*labels, *cells)))

    def instance(self, value: Any, own: list[type]) -> str:
        cls = type(value)
        if id(value) in self.around:
            steps_up = len(self.around) - self.around.index(id(value))
            return _record("held", cls, quoted(f"the object {steps_up} above"))
        self.instances += 1
        if len(self.around) >= MOST_NESTED or self.instances > MOST_INSTANCES:
            raise TooLargeError
        members = {name: each for base in reversed(own) for name, each in vars(base).items()}
        # A dataclass has a `__repr__` too, but nobody has written it.
        shows = [
            show
            for show, name in ((str, "__str__"), (repr, "__repr__"))
            if getattr(members.get(name), "__globals__", {}).get("__name__") in self.own_modules
            and members[name].__code__.co_filename != "<string>"
        ]
        shows = [str, repr] if shows == [repr] else shows  # The first is what `print` shows.
        if "__next__" in members and not (shows or self.around or id(value) in self.variables):
            return self.opened(item for item in value)  # An iterator counts by what it gives.
        kept = dict(vars(value)) if cls.__dictoffset__ else {}
        kept |= {"args": value.args} if isinstance(value, BaseException) else {}
        self.around.append(id(value))
        texts = [self.read(show, value) for show in shows]
        fields, of_the_class = list[str](), list[str]()
        for name, member in sorted((members | kept).items()):
            if not (name[:1] == "_" or callable(member) or isinstance(member, classmethod)):
                is_its_own = name in kept or hasattr(member, "__get__")
                field = f"[{quoted(name)},{self.read(getattr, value, name)}]"
                (fields if is_its_own else of_the_class).append(field)
        base: Any = next((each for each in EXTENDED if issubclass(cls, each)), None)
        items = base and base(dict.items(value) if base is dict else base.__iter__(value))
        if issubclass(cls, OrderedDict):
            items = OrderedDict(ordered_items(value))
        plain = [self.tag(items)] if base else []
        self.around.pop()
        lists = (f"[{','.join(each)}]" for each in (texts, fields, of_the_class))
        return _record("instance", cls, *lists, quoted(self.variables.get(id(value), "")), *plain)

    def read(self, part_of: Callable[..., object], *args: object) -> str:
        """An error stands in the part's place, so it counts only if that part is compared."""
        depth = len(self.around)
        try:
            text = self.tag(part_of(*args))
            return text if len(text) <= MAX_CHARACTERS else TOO_LARGE
        except TooLargeError:
            return TOO_LARGE
        except Exception as error:
            return _record("held", type(error), quoted(f"(raises {type(error).__name__})"))
        finally:
            del self.around[depth:]
