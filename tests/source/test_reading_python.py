import ast

import pytest
from support import ROOT

from grader.source.boxes import BoxFinder, Edition
from grader.source.containedness import is_self_contained, only_defines
from grader.source.edits import Editor
from grader.source.fingerprints import fingerprint
from grader.source.imports import imported, preloadable, unused_imports
from grader.source.jupyter import without_magics
from grader.source.parsing import parse
from grader.source.statements import nodes_in
from grader.source.syntax_fixes import fixes_of
from grader.source.usage import reached, sets_up
from grader.source.wrappers import as_imported, as_run, unwrapped


def statements(text):
    return parse(text)[0]


def texts(nodes):
    return [ast.unparse(node) for node in nodes]


@pytest.mark.parametrize("text", ["x = (", "a\0", "return", "x = " + "(" * 500 + ")" * 500])
def test_every_way_of_not_compiling_is_a_syntax_error(text):
    with pytest.raises(SyntaxError):
        parse(text)


def test_a_fingerprint_ignores_only_layout():
    one, same, other = statements("f( 'a' ) # note\nf(\"a\")\nf('b')")
    assert fingerprint(one) == fingerprint(same) != fingerprint(other)


HEAD, TAIL = "LIMIT = 3\nrows = input()", "print(f(rows))"
EDITION = Edition(*(tuple(map(fingerprint, statements(box))) for box in (HEAD, TAIL)))


def test_a_script_with_unedited_boxes_has_five_parts():
    sections = BoxFinder(statements(f"a\n{HEAD}\nb\n'remark'\n{TAIL}\nc"), [EDITION]).sections()
    assert list(map(texts, sections)) == [["a"], HEAD.split("\n"), ["b"], [TAIL], ["c"]]


def test_what_does_an_edited_boxs_work_is_left_out():
    text = (
        "LIMIT = 4\nrows = input('?')\nn = len(rows)\nf = len\nf('own test')\nprint('=', f(rows))"
    )
    finder = BoxFinder(statements(text), [EDITION])
    own, edit = finder.without_boxes(HEAD, "f")
    assert finder.sections() is None
    assert (texts(own), edit) == (["n = len(rows)", "f = len", "f('own test')"], (False, 1))


def test_guards_and_wrappers():
    guarded = statements("a\nif __name__ == '__main__':\n    b\nelse:\n    c\nif d:\n    e")
    assert [texts(way(guarded))[:2] for way in (as_imported, as_run)] == [["a", "c"], ["a", "b"]]
    inside, line = unwrapped(statements("a\ndef main():\n    def f(): pass\n    b\nmain()"), "f")
    assert (texts(inside), line) == (["a", "def f():\n    pass", "b"], 2)


@pytest.mark.parametrize(
    ("statement", "names"),
    [
        ("TABLE = {}", {"TABLE"}),
        ("fill()", {"TABLE"}),
        ("TABLE.update(a=1)", {"TABLE"}),
        ("def helper(): pass", {"helper"}),
        ("print(f(1))", set()),
        ("local = 3", set()),
    ],
)
def test_what_a_statement_sets_up_for_a_function(statement, names):
    whole = statements(
        "def helper(): return TABLE\ndef f(n):\n    local = helper()\n    return len(local)\n"
        f"def fill(): TABLE[1] = 2\n{statement}"
    )
    assert reached({"f"}, whole) >= {"f", "helper", "TABLE", "len"}
    assert sets_up(whole[-1], whole, "f") == names


@pytest.mark.parametrize(
    ("text", "is_contained"),
    [
        ("import math, sys\nfor line in sys.stdin: print(math.pi)\nsys.exit()", True),
        ("from collections import *\nclass A:\n    def __init__(self): self._n = 0", True),
        ("import os, helper\nos.system('cls')", True),
        ("import sys\nsys.modules", False),
        ("import sys\nf(sys)", False),
        ("import sys\nsys.stdout = None", False),
        ("from os import _exit", False),
        ("import threading", False),
        ("import random\nrandom._os", False),
        ("import typing\ntyping.sys", False),
        ("open('a', 'w')", False),
        ("(x for x in ()).gi_frame", False),
        ("print.__self__", False),
    ],
)
def test_whether_a_program_is_self_contained(text, is_contained):
    assert is_self_contained(list(ast.walk(ast.parse(text))), ["helper"]) == is_contained


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("import math\nLIMIT = 3\ndef f(n=0): return n", True),
        ("SEEN = []", False),
        ("def f(seen=[]): pass", False),
        ("N = 0\ndef f():\n    global N", False),
        ("@cache\ndef f(): pass", False),
        ("f()", False),
    ],
)
def test_whether_a_program_only_defines(text, answer):
    assert only_defines(statements(text)) == answer


def test_imports():
    text = "import numpy.linalg\nimport turtle\nfrom tk import Tk\ndef f(Tk): Tk, numpy"
    assert "numpy.random" in preloadable(imported(ast.walk(ast.parse(text))), False)
    assert preloadable({"tkinter"}, False) == ()
    assert [s.lineno for s in unused_imports(statements(text), text, ())] == [2, 3]


@pytest.mark.parametrize("line", ["ls", "pwd  # where", "cd ..", "cd /content", "ls -la", "!pip x"])
def test_a_shell_line_in_a_notebook_is_skipped(line):
    assert without_magics([line, "x = 1"]) == ([f"# {line}", "x = 1"], [1])


@pytest.mark.parametrize(
    "line", ["ls = []", "ls -= 1", "cd /= 2", "ls.sort()", "pwd == x", "ls[0] = 1"]
)
def test_a_variable_with_a_commands_name_is_not(line):
    assert without_magics([line]) == ([line], [])


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        ("if a\n    b", "if a:\n    b"),
        ("print 'a'", "print('a')"),
        (">>> if a:\n...   b", "if a:\n  b"),
    ],
)
def test_a_syntax_repair(text, repaired):
    assert next(fixes_of(text)).text == repaired


def test_small_edits_keep_the_rest_of_the_text():
    text = "def f(é):\n    return 'é' < é  # note\n"
    edited = {edit.applied(text) for edit in Editor(text).edits(statements(text)[0])}
    assert text.replace("<", "<=") in edited
    assert all("# note" in each for each in edited)


def test_nodes_come_as_from_ast_walk():
    trees = ast.parse((ROOT / "grader/source/rules.py").read_text() + "{**a, 1: b}").body
    assert nodes_in(trees) == [node for tree in trees for node in ast.walk(tree)]
