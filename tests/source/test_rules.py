"""`forbid` and `require` follow names."""

import ast

import pytest
from support import first, kinds

from grader.source.mutants import rewritten
from grader.source.reach import Roots
from grader.source.rules import breaches


def uses(rule, text, modules=(), as_required=False):
    rules = ((), (rule,)) if as_required else ((rule,), ())
    found = breaches(ast.parse(text).body, dict(modules), Roots(["f"], False), rules)
    return bool(found) != as_required


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("sorted", "def f(x): return sorted(x)"),
        ("sorted", "g = sorted\ndef f(x): return g(x)"),
        ("sorted", "sorted = sorted\ndef f(x): return sorted(x)"),
        ("sorted", "f = sorted"),
        ("sorted", "def f(x, sorted=sorted): return sorted(x)"),
        ("sorted", "def f(x): return g(x)\ndef g(x): return list(map(sorted, [x]))"),
        ("sorted", "import builtins as b\ndef f(x): return b.sorted(x)"),
        ("sorted", "def f(x):\n from builtins import sorted as s\n return s(x)"),
        ("sorted", "import builtins\ndef f(x): return getattr(builtins, 'sorted')(x)"),
        ("sorted", "def f(x): return eval('sorted(x)')"),
        ("sorted", "def f(x):\n [sorted for sorted in x]\n return sorted(x)"),
        ("sorted", "def f(x): return sorted(x)\ng = f\ndef f(x): return g(x)"),
        ("sorted", "T = {}\nT['s'] = sorted\ndef f(x): return T['s'](x)"),
        ("sorted", "def f(x): return sorted(x)\ndef g():\n def sorted(): pass"),
        (".sort", "def f(x): x.sort()"),
        (".sort", "def f(x): list.sort(x)"),
        ("list.sort", "class S:\n def sort(self, x): x.sort()\ndef f(x): S().sort(x)"),
        ("sqrt", "import math as m\ndef f(x): return m.sqrt(x)"),
        ("math.sqrt", "from math import *\ndef f(x): return sqrt(x)"),
        ("import re", "from re import findall\ndef f(x): return findall('a', x)"),
        ("import os", "def f(x):\n import os.path\n return os.path"),
        ("import re", "def f(x): return __import__('re')"),
        ("for", "def f(x):\n for y in x: pass"),
        ("while", "def f(x):\n while True: return"),
        ("comprehension", "def f(x): return sum(y for y in x)"),
        ("global", "def f(x):\n global n"),
        ("recursion", "def f(x): return g(x)\ndef g(x): return x and f(x - 1)"),
        ("recursion", "def f(x):\n def go(n): return n and go(n - 1)\n return go(x)"),
        ("recursion", "f = lambda n: n and f(n - 1)"),
        ("recursion", "class f:\n def size(self): return self.left.size()"),
    ],
)
def test_a_use(rule, text):
    assert uses(rule, text)
    assert uses(rule, text, as_required=True)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("sorted", "def f(x):\n # sorted\n return 'sorted(x)'"),
        ("sorted", "def sorted(x): return x\ndef f(x): return sorted(x)"),
        ("sorted", "def f(x):\n sorted = []\n return sorted"),
        ("sorted", "def f(x): return x\nassert f([1]) == sorted([1])\nx = sorted([2])"),
        ("sorted", "def f(x): return x\ndef test(): assert f([1]) == sorted([1])\ntest()"),
        ("sorted", "def f(x): return sorted(x)\nprint(f([]))\ndef f(x): return x"),
        ("sorted", "def f(x): return x.sorted"),
        ("sorted", "def f(x): print(x)\nprint(sorted([1]))"),
        ("sorted", "f = lambda x: x\nf(sorted([1]))"),
        ("set", "def f(x: set) -> set: return x"),
        (".sort", "class S:\n def sort(self): pass\ndef f(x):\n s = S()\n s.sort()"),
        ("import random", "import random\ndef f(x): return x\nprint(f(random.random()))"),
        ("for", "def f(x): return [y for y in x]\nfor n in range(3): f([n])"),
        ("recursion", "def f(x):\n f = 0\n return f"),
        ("recursion", "def f(x): return x\ndef g(x): return g(x)"),
        ("recursion", "def f(x):\n def g(): g()\n return x"),
        ("recursion", "def f(x):\n return x\n f(x)"),
        ("recursion", "def f(x):\n if False: f(x)"),
        ("recursion", "class f:\n def append(self, x): self.items.append(x)"),
        ("recursion", "class f(list):\n def __init__(self): super().__init__()"),
    ],
)
def test_no_use(rule, text):
    assert not uses(rule, text)


def test_an_idle_import_is_forbidden_and_meets_no_requirement():
    text = "import re\ndef f(x): return x"
    assert uses("import re", text)
    assert not uses("import re", text, as_required=True)


def test_a_helper_file_is_followed():
    modules = {"mine": "def order(x): return sorted(x)\ndef other(x): return x"}
    assert uses("sorted", "import mine\ndef f(x): return mine.order(x)", modules)
    assert not uses("sorted", "from mine import other\ndef f(x): return other(x)", modules)


def test_what_a_breach_costs(exercise):
    keys = "function: f\nforbid: [max]\ncases: [{args: [[1, 2]]}, {args: [[5, 3]]}]\n"
    reference, breaking = "def f(x): return sorted(x)[-1]", "def f(x):\n    return max(x)"
    result = exercise(keys, reference)(breaking)
    assert (result["status"], result["score"], result["provisional_score"]) == ("failed", 0, 10)
    assert (kinds(result), first(result)["line"]) == (["breaks_rule"], 2)
    rubric = "rubric: [{id: a, points: 7}, {id: b, points: 3, checks: source}]\nscoring: per-case"
    grade = exercise(keys + rubric, reference)
    assert [grade(text)["score"] for text in (reference, breaking, "")] == [10, 7, 0]
    assert grade(breaking)["status"] == "failed"


def test_a_rewrite_behaves_the_same():
    text = """
def f(n, *rest):
    "Its docstring."
    global seen
    seen = total = n
    n = n + 1
    for part in rest:
        total = total + part
    try:
        error = 1 / (n > 3)
    except ZeroDivisionError as error:
        return f"{total=}"
    return [total for _ in range(2)], (lambda total=total: total)()
"""
    names, other = {}, {}
    exec(text, names)
    exec(rewritten(text), other)
    assert [other["f"](n, 5) for n in (1, 7)] == [names["f"](n, 5) for n in (1, 7)]
    assert (other["seen"], other["f"].__doc__) == (7, "Its docstring.")
    assert other["f"].__code__.co_code != names["f"].__code__.co_code
