"""`checks: style`, and the rules about statements, operators and docstrings."""

import ast

import pytest
from support import first, kinds

from grader.errors import UnusableError
from grader.source.linting import is_a_code, lints
from grader.source.reach import Roots
from grader.source.rules import breaches

RIGHT = "def f(n):\n    return n + 1\n"
KEYS = """\
function: f
cases: [{args: [1]}, {args: [5]}, {args: [7]}]
rubric: [{id: answers, points: 6}, {id: style, points: 4, checks: style%s}]"""
STARTER = "import math\nBASE=1\ndef f(n):\n    pass\n"


def places(result):
    return [(f["file"], f["line"], f["title"][-5:-1]) for f in result["findings"]]


def test_each_broken_rule_costs_once_and_only_on_the_students_lines(exercise):
    grade = exercise(KEYS % "", RIGHT, {"starters/p.py": STARTER}, as_a_kit=True)
    tidy = grade(STARTER.replace("pass", "return n + BASE"))
    assert (tidy["status"], tidy["score"], tidy["findings"]) == ("passed", 10, [])
    untidy = grade(STARTER.replace("pass", "a=n\n    b=1  # noqa\n    c = 2\n    return a + b"))
    assert (untidy["status"], untidy["score"]) == ("failed", 8)
    assert places(untidy) == [(None, 4, "E225"), (None, 6, "F841"), (None, 5, "E225")]
    assert untidy["findings"][1]["message"].startswith("c gets a value")
    assert grade(STARTER)["score"] == 0

    passed_on = grade("from own import f\n", modules=(("own", "import os\n" + RIGHT),))
    assert (passed_on["score"], places(passed_on)) == (9, [("own.py", 1, "F401")])


@pytest.mark.repairs
def test_listed_rules_share_the_points_and_do_not_hinder_a_repair(exercise):
    grade = exercise(KEYS % ", rules: [W291], line_length: 20", RIGHT)
    assert grade("def f(n):\n    return n+1 # a long line\n")["score"] == 8
    wrong = grade("def f(n):\n    n = n \n    return n + 1 + 1\n")
    assert wrong["repair"]["lines"] == [3]
    assert (first(wrong)["line"], kinds(wrong)[-1], wrong["findings"][-1]["line"]) == (
        3,
        "style",
        2,
    )


@pytest.mark.parametrize("keys", [", rules: [E5]", ", rules: []", ", rules: [F999]"])
def test_a_rule_that_could_never_be_broken_is_refused(exercise, keys):
    with pytest.raises(UnusableError, match="whole codes"):
        exercise(KEYS % keys, RIGHT)


def test_every_code_that_has_plain_words_can_be_found():
    from grader.explain.style import _WORDS

    text = """\
import os, re
from math import *
for re in ( 1,2 ): l=f"a";
import sys
def g(): pass
def g():
   unused = {1: 2, 1: 3}; print (unused is 1, unused == None, unused == True)\x20
   try: other = 1
   except: pass
"""
    found = {lint.code for lint in lints(text, tuple(_WORDS), 60, ())}
    found |= {
        lint.code for lint in lints("print(a, b)\n", ("F821",), 60, ["a"]) if lint.name == "b"
    }
    assert found == set(_WORDS)
    assert all(map(is_a_code, found))


@pytest.mark.parametrize(
    ("rule", "using", "not_using"),
    [
        ("break", "while n: break", "while n: 'break'"),
        ("continue", "while n: continue", "return\n    while n: continue"),
        ("try", "try: n\n    finally: n", "n.try_it()"),
        ("%", "n %= 2", "return '%d' % n"),
        ("-", "return 1 - n", "return -n"),
        ("in", "return 1 < n not in [2]", "for a in n: pass"),
        ("docstring", "'Says what it does.'", "n = 'A text.'"),
    ],
)
def test_statements_operators_and_docstrings(rule, using, not_using):
    def broken(body, rules):
        statements = ast.parse(f"def f(n):\n    {body}\ndef unused(): pass").body
        return bool(breaches(statements, {}, Roots(["f"], False), rules))

    forbidding, requiring = ([rule], []), ([], [rule])
    assert (broken(using, forbidding), broken(not_using, forbidding)) == (True, False)
    assert (broken(using, requiring), broken(not_using, requiring)) == (False, True)


def test_a_script_needs_a_docstring_of_its_own_and_a_break_that_runs(exercise):
    text = '"""Counts."""\nn = int(input())\nwhile True:\n    print(n % 2)\n    break\n'
    grade = exercise('cases: [{stdin: 1}, {stdin: 2}]\nrequire: [docstring, break, "%"]', text)
    assert grade(text)["score"] == 10
    assert first(grade(text.partition("\n")[2]))["title"] == "A docstring is missing"
    idle = grade(
        text.replace("while True", "for _ in [1]").replace("break", "if n > 9:\n        break")
    )
    assert (idle["score"], first(idle)["line"]) == (0, 6)
