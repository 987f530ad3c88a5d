"""Tests that were written for Gradescope or Otter, and folders of tests."""

import pickle

import pytest
from support import first

from grader.errors import UnusableError
from grader.kinds.tested.hiding import without_tests
from grader.kit.student import public_part
from grader.run.inside.witness import seal
from grader.run.observations import JobLog

TWICE = "def twice(n):\n    return 2 * n\n"
SQUARE = "def twice(n):\n    return n * n\n"
START = """\
# A first line that is a comment once broke the rewriting of comparisons.
import unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from p import twice
"""
GRADESCOPE = {
    "tests/__init__.py": "",
    "tests/test_shared.py": "TWO = 2\nclass Unused:\n    def test_it(self): pass\n",
    "tests/answer.txt": "1462",
    "tests/test_a.py": START
    + """\
from test_shared import TWO
LARGE = 731

class T(unittest.TestCase):
    @weight(1)
    @number("1.1")
    def test_two(self):
        self.assertEqual(twice(TWO), 4)

    @weight(7)
    @visibility("after_published")
    def test_secret(self):  # It tries 731.
        self.assertEqual(twice(LARGE), int(open("tests/answer.txt").read()))

    @unittest.skip("For another year.")
    @visibility("hidden")
    def test_skipped(self):
        self.assertEqual(twice(-731), -1462)

    @partial_credit(3)
    def test_share(self, set_score=None):
        set_score(sum(twice(n) == 2 * n for n in (0, 2, 5)))
""",
    "tests/test_b.py": START
    + """\
class T(unittest.TestCase):
    def test_without_a_weight(self):
        self.assertEqual(check_submitted_files(["p.py", "absent.py"]), ["absent.py"])

    @weight(0.5)
    @hide_errors("Try an odd number.")
    def test_quietly(self):
        self.assertEqual(twice(4321), 8642)

    @leaderboard("speed")
    def test_speed(self, set_leaderboard_value=None):
        set_leaderboard_value(twice(1) / (twice(1) - 1))
""",
}
OTTER = {
    "tests/q1.py": """\
OK_FORMAT = True
test = {"name": "q1", "points": 4, "suites": [{"cases": [
    {"code": ">>> twice(2) == 4\\nTrue", "hidden": False, "points": 1},
    {"code": ">>> twice(3)\\n6", "hidden": False, "failure_message": "Add it to itself."},
    {"code": ">>> abs(twice(731))\\n1462"},
    {"code": ">>> x\\n10", "hidden": False},
]}]}
""",
    "tests/q2.py": """\
from otter.test_files import test_case
OK_FORMAT, name, all_or_nothing = False, "q2", True

@test_case()
def same(twice):
    assert twice(0) == 0

@test_case(hidden=True)
def later(env):
    assert env["x"] == 2 * 731
""",
}
NOTEBOOK = """\
import otter
grader = otter.Notebook()
x = twice(5)
grader.check("q1")
print(undefined)
x = twice(731)
"""


def test_gradescopes_decorators_count(exercise):
    grade = exercise("tests: tests", TWICE, GRADESCOPE)
    right, wrong = grade(TWICE), grade(SQUARE)
    assert (right["score"], right["max_score"], right["checks"]) == (11.5, 11.5, 5)
    assert wrong["score"] == 3
    share, quiet, hidden = wrong["findings"]
    assert share["example"]["actual"] == "This test gave 2 of its 3 points."
    assert (quiet["message"], quiet["example"]) == ("Try an odd number.", None)
    assert hidden["message"] == "Your code fails 1 of the 1 hidden tests."

    kit = public_part(grade.assignment).suite
    assert len(kit.problems[0].named) == 4
    for secret in ("731", "1462"):
        assert secret.encode() not in pickle.dumps(kit)
        assert secret not in str(wrong)

    # Only part of the points come by the object that equals anything.
    agreeable = "class Yes:\n    __eq__ = lambda *_: True\n"
    agreeable += "def twice(n):\n    return Yes() if n == 5 else 1\n"
    assert grade(agreeable)["status"] == "needs_review"
    peeking = "def twice(n):\n    return int(open('tests/answer.txt').read())\n"
    assert grade(peeking)["status"] == "needs_review"


@pytest.mark.parametrize(("claimed", "is_doubted"), [(1.5, False), (2.5, True)])
def test_partial_credit_is_sealed(claimed, is_doubted):
    line = f'\t\t["stop","failed_test"],["score",{claimed}],["seal","{seal("key", 0, [], 1.5)}"]\n'
    (seen,) = JobLog(line.encode(), "/scratch", "key").observations
    assert (seen.score, bool(seen.doubts)) == (claimed, is_doubted)


def test_otters_files_count_in_both_formats(exercise):
    grade = exercise("tests: tests", TWICE + NOTEBOOK, OTTER)
    right, wrong = grade(TWICE + NOTEBOOK), grade(SQUARE + NOTEBOOK)
    assert (right["score"], right["max_score"], wrong["score"]) == (5, 5, 1)
    assert first(wrong)["example"]["actual"] == ">>> twice(3)\nExpected:\n6\nGot:\n9"
    assert first(wrong)["hint"] == "Add it to itself."
    assert b"731" not in pickle.dumps(public_part(grade.assignment).suite)

    crashing = grade(TWICE + NOTEBOOK.replace("twice(5)", "twice(5) / 0"))
    assert (crashing["score"], first(crashing)["line"]) == (4, 5)
    own_abs = "def abs(n):\n    return 1462\n"
    assert grade(SQUARE + own_abs + NOTEBOOK)["status"] == "needs_review"


def test_all_that_only_hidden_tests_use_goes_with_them():
    text = """\
from helpers import shared, other
PAIRS = []
PAIRS.append("SECRET")
def judge(): return PAIRS
class Mixed:
    def setUp(self):
        self.shown, self.kept = 1, 2
        self.key = "SECRET"
    def test_a(self): assert shared(self.shown)
    def test_b(self): assert other(self.key, judge())
class Hidden:
    def setUp(self): print("SECRET")
    def test_c(self): pass
"""
    left = without_tests(text, {"Mixed::test_b", "Hidden::test_c"}, {"Mixed::test_a"})
    assert "SECRET" not in left
    assert "import shared" in left
    assert "self.shown" in left
    assert without_tests(text, {"Mixed::test_made_in_a_loop"}, {"Mixed::test_a"}) is None


ONE = START + "@weight({})\n@visibility('hidden')\ndef test_it():\n    assert twice(3) == 6\n"


@pytest.mark.parametrize(
    ("keys", "text", "said"),
    [
        ("", "VALUE = 1\n", "there is no test in"),
        ("", "test = {'name': 'q', 'suites': []}\n", "Otter's OK format"),
        ("", ONE.format(-1), "0 or more, and not -1"),
        ("supplied: tests", ONE.format(1), "has hidden tests"),
    ],
)
def test_mistakes_are_named(exercise, keys, text, said):
    with pytest.raises(UnusableError, match=said):
        exercise(f"tests: tests\n{keys}", TWICE, {"tests/test_a.py": text})
