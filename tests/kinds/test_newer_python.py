"""A program that a newer Python runs rightly gets no final zero for that."""

import sys

import pytest
from support import first

from grader.source.newer_python import newer_syntax

NOTATIONS = [
    ('print(f"{d["n"]:>{w["a"]}} {{}}")', 12),
    ("print(f'{'\\n'.join(rows)!r}')", 12),
    ('print(f"{1 +\n 2 # two\n} {f"{x=}"}")', 12),
    ("def first[T: (int, list[int])](xs: list[T]) -> T:\n    pass", 12),
    ("type Grid = list[list[str]]", 12),
    ("try:\n    pass\nexcept* ValueError:\n    pass", 11),
    ("try:\n    pass\nexcept ValueError, KeyError:\n    print(f'{d['n']}')", 14),
    ("text = t'{x}'", 14),
]
MISTAKES = [
    'print(f"{d["n"]}"',
    'print(f"{d["n"}")',
    'print(f"{d["n"] +}")',
    'print(f"{x")',
    'print(f"x}")',
    'print(f"{}")',
    'print(f"say "hi" {x}")',
    'print(f"{d["n"]}")\nif x\n    pass',
    "# type X = f'{'a'}'\nprint('a)",
]


@pytest.mark.parametrize(("text", "minor"), NOTATIONS)
def test_a_newer_notation_is_known_by_its_version(text, minor):
    novelty = newer_syntax(text)
    assert (novelty and novelty.minor) == (minor if minor > sys.version_info.minor else None)


@pytest.mark.parametrize("text", MISTAKES)
def test_a_mistake_is_none(text):
    assert newer_syntax(text) is None


def test_it_passes_or_waits_with_the_version_named(exercise):
    grade = exercise("cases: [{stdin: '1'}, {stdin: '7'}]", "print(2 * int(input()))")
    early = "class P:\n    def twice(self, n: List[int]) -> P: return 2 * n\n"
    early += "print(P().twice(int(input())))"
    assert grade(early)["score"] == 10
    for minor, text, modules in (
        (12, 'd = {"n": int(input())}\nprint(f"{d["n"] * 2}")', ()),
        (12, "from math import *\nprint(sumprod([2], [int(input())]))", ()),
        (
            12,
            "import h\nprint(h.twice(int(input())))",
            (("h", "def twice[T](n: T): return 2 * n"),),
        ),
        (13, "print(2 * int(input().replace('x', '', count=1)))", ()),
    ):
        result = grade(text, modules=modules)
        if sys.version_info.minor < minor:
            assert result["score"] is None and f"Python 3.{minor}" in first(result)["message"]
        else:
            assert result["score"] == 10
    assert grade("import math\nprint(math.twice(int(input())))")["score"] == 0
