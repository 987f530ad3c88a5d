"""Calls and objects do not leak into each other, unless the reference's do."""

import pytest
from support import first, kinds

CALLS = "function: f\ncases: [{args: [1]}, {args: [2]}, {args: [3]}]"
WRAPS = "def f(n):\n    return [n]"
STEPS = "cases: [{steps: [c = Cart(5), c.add(1), c.room()]}, {steps: [c = Cart(9), c.room()]}]"
CART = """\
class Cart:
    def __init__(self, size):
        self.size, self.items = size, []
    def add(self, item):
        self.items.append(item)
    def room(self):
        return self.size - len(self.items)
"""


@pytest.mark.parametrize("as_a_kit", [False, True])
def test_a_second_call_shows_what_the_first_has_left(exercise, as_a_kit):
    grade = exercise(CALLS, WRAPS, as_a_kit=as_a_kit)
    for text in (
        "def f(n, found=[]):\n    found.append(n)\n    return found",
        "found = set()\ndef f(n):\n    found.add(n)\n    return sorted(found)",
    ):
        result = grade(text)
        assert (result["score"], kinds(result), result["checks"]) == (7.5, ["kept_state"], 3)
        example = first(result)["example"]
        assert len(example["call"].splitlines()) == 2 and example["actual"] != example["expected"]
    assert grade("known = {}\ndef f(n):\n    return known.setdefault(n, [n])")["score"] == 10


def test_a_second_object_shows_what_objects_share(exercise):
    grade = exercise(STEPS, CART)
    on_the_class = CART.replace(", self.items = size, []", " = size").replace(
        ":\n", ":\n    items = []\n", 1
    )
    for text, line in (
        (on_the_class, 2),
        (CART.replace("size):", "size, items=[]):").replace(", []\n", ", items\n"), 2),
        (CART.replace("self.size, self.items =", "Cart.size, self.items ="), 3),
    ):
        result = grade(text)
        assert (result["score"], kinds(result), first(result)["line"]) == (
            7.5,
            ["kept_state"],
            line,
        )
        assert "c_2 = Cart(" in first(result)["example"]["call"]
    counting = CART.replace("size, []", "size, []\n        made.append(self)") + "made = []"
    assert grade(counting)["score"] == 10


def test_what_the_reference_keeps_is_no_leak(exercise):
    reference = "seen = []\ndef f(n):\n    seen.append(n)\n    return n * len(seen)"
    other = "count = 0\ndef f(n):\n    global count\n    count += 1\n    return n * count"
    assert exercise(CALLS, reference)(other)["score"] == 10


def test_a_second_call_gets_its_files_and_input_afresh(exercise):
    cases = "{args: [], files: {a: '1'}, stdin: x}, {args: [], files: {a: '2'}, stdin: y}"
    keys = f"function: f\ncases: [{cases}]"
    grade = exercise(keys, "def f():\n    return [open('a').read() + input()]")
    assert grade("text = open('a').read()\ndef f():\n    return [text + input()]")["score"] == 10
    copying = "open('b', 'w').write(open('a').read())\n"
    assert grade(copying + "def f():\n    return [open('b').read() + input()]")["score"] == 10
    leaking = "got = []\ndef f():\n    got.append(open('a').read() + input())\n    return got"
    assert kinds(grade(leaking)) == ["kept_state"]
