"""Whether two values are the same, by what they hold, at any depth."""

import re
from collections import OrderedDict
from collections.abc import Iterable
from typing import Any

from grader.cases import Compare, output_lines
from grader.judge.pairing import unpaired
from grader.judge.text import is_close, same_line, same_text
from grader.run.observations import without_addresses
from grader.tagging import TOO_LARGE
from grader.values import Held, Instance, Opaque, Table, shown, untag

EVERY_OBJECT = "*"  # among the names that later steps look into
_EXACT = Compare()
_TOO_LARGE = untag(TOO_LARGE).type_name
_LAZY = re.compile(r"^(map|filter|zip|enumerate|reversed|chain|islice|\w+iterator)$")


def same(
    actual: Any, expected: Any, in_any_sequence: bool = False, compare: Compare = _EXACT
) -> bool:
    """Equal and of the same types, but 3.0 is 3, and floats may differ by rounding."""
    return Sameness(compare, in_any_sequence=in_any_sequence).same(actual, expected)


def _name(value: Any) -> str:
    return value.type_name if isinstance(value, Instance) else ""


def _items(value: Any) -> Any:
    """Beside anything but its namesake, a namedtuple is a tuple, as it is to `==`."""
    return value.plain if isinstance(value, Instance) and value.plain is not None else value


class Sameness:
    def __init__(
        self,
        compare: Compare,
        looked_into: frozenset[str] = frozenset(),
        in_any_sequence: bool = False,
    ) -> None:
        """`looked_into` names the variables whose objects later steps will decide on."""
        self.compare, self.looked_into, self.in_any_sequence = compare, looked_into, in_any_sequence
        # Only the outermost order is ignored: a list of pairs keeps its pairs.
        self.inner = self
        if "order" in compare.ignored:
            ignored = tuple(each for each in compare.ignored if each != "order")
            self.inner = Sameness(compare._replace(ignored=ignored), looked_into, in_any_sequence)
        self.unknowns: list[str] = self.inner.unknowns if self.inner is not self else []
        self.takes_on_trust = False

    def of(self, actual: Any, expected: Any) -> tuple[bool, str]:
        """Whether they are the same; and if that turns on a part that is unknown, which part."""
        is_same = self.same(actual, expected)
        if is_same or not self.unknowns:
            return is_same, ""
        self.takes_on_trust = self.inner.takes_on_trust = True
        return False, self.unknowns[0] if self.same(actual, expected) else ""

    def same(self, actual: Any, expected: Any) -> bool:
        if Instance in (type(actual), type(expected)) and _name(actual) != _name(expected):
            actual, expected = _items(actual), _items(expected)
        if OrderedDict in (type(actual), type(expected)):
            return self._same_ordered(actual, expected)
        cls = type(expected)
        if self.in_any_sequence and cls is list and isinstance(actual, tuple | str):
            actual = list(actual)
        if type(actual) in (int, float) and cls in (int, float):
            return is_close(actual, expected, self.compare)
        if isinstance(actual, Opaque):
            return self._unread(actual, expected)
        if type(actual) is not cls:
            return False
        if cls is str:
            return same_text(actual, expected, self.compare)
        if cls in (Held, Table, Instance):
            ours, theirs = (_LAZY.sub("generator", each.type_name) for each in (actual, expected))
            return ours == theirs and self._same_contents(actual, expected)
        if cls not in (list, tuple, dict, set, frozenset):
            return bool(actual == expected)
        if len(actual) != len(expected):
            return False
        if cls is dict:
            if actual.keys() == expected.keys():
                return all(self.same(actual[key], expected[key]) for key in expected)
            return not any(unpaired([*expected.items()], [*actual.items()], self._same_entry))
        if cls in (list, tuple) and self.inner is self:
            return all(map(self.same, actual, expected))
        return self._in_any_order(actual, expected)

    def _same_ordered(self, actual: Any, expected: Any) -> bool:
        """As to `==`, the order counts only if both are OrderedDicts."""
        if not (isinstance(actual, dict) and isinstance(expected, dict)):
            return False
        is_in_order = type(actual) is not type(expected) or self.same([*actual], [*expected])
        return is_in_order and self.same(dict(actual), dict(expected))

    def _same_entry(self, actual: tuple[Any, Any], expected: tuple[Any, Any]) -> bool:
        return self.inner.same(actual[0], expected[0]) and self.same(actual[1], expected[1])

    def _in_any_order(self, actual: Iterable[Any], expected: Iterable[Any]) -> bool:
        ours, theirs = sorted(actual, key=repr), sorted(expected, key=repr)
        return all(map(self.inner.same, ours, theirs)) or not any(
            unpaired(theirs, ours, self.inner.same)
        )

    def _unknown(self, what: str) -> bool:
        self.unknowns.append(what)
        return self.takes_on_trust

    def _unread(self, actual: Opaque, expected: Any) -> bool:
        return actual.type_name == getattr(expected, "type_name", "") and (
            EVERY_OBJECT in self.looked_into or self._unknown(f"nothing shows what {actual} holds")
        )

    def _same_contents(self, actual: Any, expected: Held | Table | Instance) -> bool:
        if isinstance(expected, Table):
            return not self.table_difference(actual, expected)
        if isinstance(expected, Instance):
            return self.inner._same_instance(actual, expected)
        if isinstance(expected.content, str):
            return self._same_shown(actual.content, expected.content)
        return self.same(actual.content, expected.content)

    def _same_shown(self, actual: Any, expected: Any) -> bool:
        """An object's text counts as if it were printed, so floats may differ by rounding."""
        if not (isinstance(actual, str) and isinstance(expected, str)):
            return self.same(actual, expected)
        ours, theirs = without_addresses(actual), without_addresses(expected)
        lines = output_lines(ours), output_lines(theirs)
        return same_text(ours, theirs, self.compare) or (
            len(lines[0]) == len(lines[1])
            and all(same_line(a, b, self.compare) for a, b in zip(*lines, strict=True))
        )

    def _same_instance(self, actual: Instance, expected: Instance) -> bool:
        """It counts as the reference's class shows it: by its text, or else by its fields."""
        has_items = actual.plain is not None and expected.plain is not None
        if has_items and not self.same(actual.plain, expected.plain):
            return False
        if expected.texts and actual.texts:
            # Where the reference's `__repr__` is its one text, the program's may serve too.
            texts = actual.texts if expected.texts[1:] == expected.texts[:1] else actual.texts[:1]
            return any(self._same_shown(text, expected.texts[0]) for text in texts)
        name, fields = expected.type_name, actual.class_fields | actual.fields
        unknown = f"its {name} has no __str__ or __repr__" if expected.texts else ""
        unknown = unknown or f"{name} has no text and no public field" * (not expected.fields)
        for field, wanted in expected.fields.items():
            if field not in fields:
                unknown = unknown or f"its {name} has no field called {field}"
            elif getattr(fields[field], "type_name", "") == _TOO_LARGE:
                unknown = unknown or f"the field {field} of {name} is too large to compare"
            elif not self.same(fields[field], wanted):
                return False
        variable = actual.variable if actual.variable == expected.variable else ""
        is_left_to_later = not self.looked_into.isdisjoint((variable, EVERY_OBJECT))
        return not unknown or has_items or is_left_to_later or self._unknown(unknown)

    def table_difference(self, actual: Table, expected: Table) -> str:
        """The first place at which they differ, as a part of a sentence. Empty if there is none."""
        same = self.inner.same
        if not same(actual.columns, expected.columns):
            return (
                f"its columns are {shown(actual.columns)}, and should be {shown(expected.columns)}"
            )
        if len(actual.rows) != len(expected.rows):
            return (
                f"the number of its rows is {len(actual.rows)}, and should be {len(expected.rows)}"
            )
        ours, theirs = (list(zip(t.index, t.rows, strict=True)) for t in (actual, expected))
        if self.inner is not self:
            # Labels that only count the rows say nothing once their order is free.
            if all(
                sorted(t.index, key=repr) == sorted(range(len(ours)), key=repr)
                for t in (actual, expected)
            ):
                ours, theirs = ([(None, row) for _, row in rows] for rows in (ours, theirs))
            if self._in_any_order(ours, theirs):
                return ""
            return f"it has no row {shown(list(unpaired(theirs, ours, same)[0][0][1]))}"
        for number, ((label, row), (wanted_label, wanted)) in enumerate(
            zip(ours, theirs, strict=True)
        ):
            if not same(label, wanted_label):
                found, due = shown(label), shown(wanted_label)
                return f"row {number + 1} is labelled {found}, and should be {due}"
            for column, cell, right in zip(expected.columns or [None], row, wanted, strict=False):
                if not same(cell, right):
                    place = f"row {shown(label)}" + f", column {shown(column)}" * (
                        column is not None
                    )
                    found, due = ("missing" if c is None else shown(c, 80) for c in (cell, right))
                    return f"the cell at {place} is {found}, and should be {due}"
        return ""
