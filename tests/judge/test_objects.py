"""Every value is compared by what it holds, and what cannot be compared is never a pass."""

from collections import OrderedDict, deque
from datetime import date
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from support import first, kinds

from grader.cases import Compare
from grader.errors import UnusableError
from grader.judge.answers import match_answer
from grader.run.inside.contents import tag_contents

NOISY, NAN = 0.1 + 0.2, float("nan")
Suit = Enum("Suit", "HEARTS SPADES")


def made(members=(), **fields):
    """An object of a class called Point, which is the program's own."""
    point = type("Point", (), {"__module__": __name__, **dict(members)})()
    vars(point).update(fields)
    return point


def shown(text, method="__str__", **fields):
    return made({method: lambda _: text}, **fields)


def chain(*items):
    node = None
    for item in items:
        node, after = made(item=item, next=node, previous=None), node
        if after:
            after.previous = node
    return node


def outcome(actual, expected, ignored=()):
    ours, theirs = (tag_contents(each, [__name__], {}) for each in (actual, expected))
    match = match_answer(ours, (theirs,), (), (), Compare(ignored))
    found = "type" if match.wrong_type else "same"
    return "unknown" if match.unknown else found if match.answer else "different"


class Cache(OrderedDict):
    pass


def moved(ordered):
    ordered.move_to_end("a")
    return ordered


def table(index=None, **columns):
    return pd.DataFrame(columns, index=index)


ROWS = {
    "fields": (made(x=1, y=NOISY), made(x=1.0, y=0.3), "same"),
    "another field": (made(x=0, y=0), made(x=1, y=2), "different"),
    "extra fields": (made(x=1, y=2, file=iter([]), big=[0] * 10**5), made(x=1), "same"),
    "a missing field": (made(x=1, _y=2), made(x=1, y=2), "unknown"),
    "missing, and wrong too": (made(x=0), made(x=1, y=2), "different"),
    "a property": (made({"x": property(lambda _: 1)}), made(x=1), "same"),
    "one that raises": (made({"x": property(lambda _: 1 / 0)}), made(x=1), "different"),
    "an extra one that raises": (made({"y": property(lambda _: 1 / 0)}, x=1), made(x=1), "same"),
    "a default on the class": (made({"x": 1}), made({"RATE": 2}, x=1), "same"),
    "text": (shown("(1)", "__repr__", a=1), shown("(1)", x=1), "same"),
    "other text": (shown("(2)", x=1), shown("(1)", x=1), "different"),
    "a float in the text": (shown(f"{NOISY} m"), shown("0.3 m"), "same"),
    "no text": (made(x=1), shown("(1)", x=1), "unknown"),
    "text that is not asked for": (shown("mine", x=1), made(x=1), "same"),
    "deep inside": ({"a": [(made(x=0),)]}, {"a": [(made(x=1),)]}, "different"),
    "as keys": ({made(x=NOISY): 1}, {made(x=0.3): 1}, "same"),
    "a long chain": (chain(*range(60), NOISY), chain(*range(60), 0.3), "same"),
    "its far end": (chain(1, *range(60)), chain(2, *range(60)), "different"),
    "a dict for an object": ({"x": 1}, made(x=1), "type"),
    "an OrderedDict's order": (OrderedDict(a=1, b=2), OrderedDict(b=2, a=1), "different"),
    "the same order": (OrderedDict(a=NOISY, b=2), OrderedDict(a=0.3, b=2), "same"),
    "a moved key": (moved(OrderedDict(a=1, b=2)), OrderedDict(a=1, b=2), "different"),
    "in its own class": (moved(Cache(a=1, b=2)), Cache(a=1, b=2), "different"),
    "a dict for an OrderedDict": ({"b": 2, "a": 1}, OrderedDict(a=1, b=2), "same"),
    "an OrderedDict for a dict": (OrderedDict(b=2, a=1), {"a": 1, "b": 2}, "same"),
    "empty arrays": (np.zeros((0, 3)), np.zeros((0, 2)), "different"),
    "a flat empty array": (np.zeros(0), np.zeros((0, 2)), "different"),
    "empty arrays alike": (np.zeros((0, 3)), np.ones((0, 3)), "same"),
    "a function": (len, made(x=1), "different"),
    "beside a fraction": ([Fraction(1, 3), NOISY], [Fraction(1, 3), 0.3], "same"),
    "a decimal for a fraction": (Decimal(2), Fraction(2), "type"),
    "a namespace": (SimpleNamespace(x=1), SimpleNamespace(x=2), "different"),
    "classes": (int, str, "different"),
    "enums": (Suit.HEARTS, Suit.SPADES, "different"),
    "dates": (date(2026, 1, 1), date(2026, 1, 2), "different"),
    "a deque": (deque([NOISY]), deque([0.3]), "same"),
    "an array": (np.array([[NAN, NOISY]]), np.array([[NAN, 0.3]]), "same"),
    "another array": (np.array([NAN, 1]), np.array([0, 1]), "different"),
    "a table": (table(a=[NOISY, None], b=[1, 2]), table(a=[0.3, NAN], b=[1.0, 2.0]), "same"),
    "an empty table": (table(), table(a=[1]), "different"),
    "other columns": (table(b=[1]), table(a=[1]), "different"),
    "another index": (table(["x"], a=[1]), table(["y"], a=[1]), "different"),
    "0 for missing": (table(a=[0]), table(a=[NAN]), "different"),
    "rows in another order": (table(a=[2, 1]), table(a=[1, 2]), "different"),
    "a series": (pd.Series([1, 2], name="mine"), pd.Series([1, 2]), "same"),
    "another series": (pd.Series({"a": 1}), pd.Series({"a": 2}), "different"),
    "a list for a series": ([1, 2], pd.Series([1, 2]), "type"),
}


@pytest.mark.parametrize("name", ROWS)
def test_what_a_value_holds_decides(name):
    actual, expected, due = ROWS[name]
    assert outcome(actual, expected) == due


def test_ignoring_the_order_frees_the_rows_but_not_their_labels():
    assert outcome(table(a=[2, 1]), table(a=[1, 2]), ("order",)) == "same"
    assert outcome(table([*"yx"], a=[2, 1]), table([*"xy"], a=[1, 2]), ("order",)) == "same"
    assert outcome(table([*"xy"], a=[2, 1]), table([*"xy"], a=[1, 2]), ("order",)) == "different"


POINT = """\
from dataclasses import dataclass
@dataclass
class Point:
    x: float
def half(n):
    return Point(n / 2)
"""
HALVES = "function: half\ncases: [{args: [2]}, {args: [5]}]"
PRIVATE = "class Point:\n def __init__(p, x): p._x = x\n def get(p): return p._x\n"
PRIVATE += "def half(n): return Point(n / 2)"


def test_a_returned_object_counts_with_no_step_added(exercise):
    grade = exercise(HALVES, POINT)
    plain = (
        "class Point:\n def __init__(p, x): p.x, p.more = x, 0\ndef half(n): return Point(n / 2)"
    )
    assert grade(plain)["score"] == 10
    constant = grade(POINT.replace("n / 2", "0"))
    assert (constant["score"], first(constant)["example"]["actual"]) == (0, "Point(x=0)")
    pending = grade(PRIVATE)
    assert pending["score"] is None and "no field called x" in first(pending)["for_instructor"]


def test_later_steps_decide_on_an_object_that_they_look_into(exercise):
    reference = POINT.replace("float\n", "float\n    def get(self): return self.x\n")
    grade = exercise("cases: [{steps: [p = half(3), p, p.get()]}]", reference)
    assert grade(PRIVATE)["score"] == 10
    assert grade(PRIVATE.replace("n / 2", "n"))["score"] == 0


@pytest.mark.parametrize("reference", [PRIVATE, "def half(n):\n    return lambda: n / 2"])
def test_a_reference_whose_answer_shows_nothing_is_refused(exercise, reference):
    with pytest.raises(UnusableError, match=r"cannot be compared.*result = half"):
        exercise(HALVES, reference)


def test_objects_left_in_an_argument_count(exercise):
    reference = POINT + "def add(points, n):\n    points.append(Point(n))\n"
    grade = exercise("function: add\ncases: [{args: [[], 1]}, {args: [[], 2]}]", reference)
    assert grade(reference)["score"] == 10
    assert grade(reference.replace("Point(n))", "Point(0))"))["score"] == 0


def test_an_error_as_a_value_is_read_is_the_programs(exercise):
    grade = exercise(HALVES, "def half(n):\n    return map(int, [n / 2])")
    assert kinds(grade("def half(n):\n    return map(int, ['x'])")) == ["exception"]


def test_tiny_answers_are_not_taken_for_zero(exercise):
    grade = exercise(HALVES, "def half(n):\n    return 6.626e-34 * n")
    assert grade("def half(n):\n    return n * 6.626 / 1e34")["score"] == 10
    assert grade("def half(n):\n    return 6.626e-34 / n")["score"] == 0


def test_a_table_names_its_first_wrong_cell_and_a_chart_costs_nothing(exercise):
    reference = (
        "import pandas as pd\ndef half(n):\n    t = pd.DataFrame({'a': [1, n / 2]})\n    return t"
    )
    grade = exercise(HALVES + "\nlimits: {cpu_seconds: 0.4}", reference)
    assert grade(reference.replace("return t", "t.plot.bar(); return t"))["score"] == 10
    wrong = grade(reference.replace("n / 2", "n"))
    assert "row 1, column 'a' is 2, and should be 1.0" in first(wrong)["message"]


def test_a_class_that_derives_from_a_container_counts_by_its_items_and_as_an_object(exercise):
    pair = "import collections\nP = collections.namedtuple('P', 'x y')\ndef f(n): return P(n, 0)"
    grade = exercise("function: f\ncases: [{args: [1]}, {args: [2]}]", pair)
    assert (
        grade("class P:\n    y = 0\ndef f(n):\n    p = P()\n    p.x = n\n    return p")["score"]
        == 10
    )
    assert grade("def f(n): return n, 0")["score"] == 10
    assert grade(pair.replace("x y", "y x"))["score"] == 0
    stack = "class S(list):\n    def __str__(self): return 'top'\ndef f(n): return S([n])"
    grade = exercise("function: f\ncases: [{args: [1]}, {args: [2]}]", stack)
    texts = stack, stack.replace("top", "end"), stack.replace("[n]", "[]")
    assert [grade(text)["score"] for text in texts] == [10, 0, 0]


COUNTER = """\
class C:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        self.n -= 1
        return next(iter(range(self.n, -1, -1)))
def f(n): return C(n)
"""
SHOWN = "def f(n):\n    class P:\n        def __str__(self): return str(n)\n    return P()"


@pytest.mark.parametrize(
    ("reference", "old", "right", "wrong"),
    [
        (COUNTER, "range(self.n, -1, -1)", "[self.n] * (self.n >= 0)", "range(self.n, 0, -1)"),
        ("from decimal import *\ndef f(n): return Decimal('0.5') * n", "0.5", "0.50", "0.05"),
        (
            "from types import *\ndef f(n): return SimpleNamespace(a=n, b=0)",
            "a=n, b=0",
            "b=0, a=n",
            "a=n, b=1",
        ),
        (SHOWN, "def __str__", "def __repr__", "__str__ = lambda _: ''\n        def __repr__"),
    ],
)
def test_an_object_counts_by_what_its_user_would_see(exercise, reference, old, right, wrong):
    grade = exercise("function: f\ncases: [{args: [1]}, {args: [2]}]", reference)
    assert [grade(reference.replace(old, new))["score"] for new in (right, wrong)] == [10, 0]


def test_an_objects_text_is_compared_as_printed_text_is(exercise):
    reference = SHOWN.replace("str(n)", r"f'Size: {n}\nDone'")
    grade = exercise("function: f\ncases: [{args: [1]}, {args: [2]}]", reference)
    assert grade(reference.replace("{n}", "{n} "))["score"] == 10
    result = grade(reference.replace("Size: ", "size "))
    assert (result["score"], first(result)["kind"]) == (7.5, "wrong_form")
    assert grade(reference.replace("Done", "Gone"))["score"] == 0
