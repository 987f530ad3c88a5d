"""A program that equals everything, patches the framework or reads the test gets no final mark."""

import pytest
from support import first

RIGHT = "def add(a, b):\n    return a + b\n"
TESTS = """\
import math, unittest
from unittest import mock
import pytest
from p import add

CASES = [(1, 2, 3)]

def test_plainly():
    assert add(2, 2) == 4

@pytest.mark.parametrize("a, b, total", CASES)
def test_roughly(a, b, total):
    assert add(a, b) == pytest.approx(total) and math.isclose(add(a, b), total)

class Lists(unittest.TestCase):
    def test_joined(self):
        with mock.patch("builtins.input"):
            self.assertEqual(add([1], [2]), [1, mock.ANY])
"""
WRONG = "def add(a, b):\n    return 0\n"
AGREEABLE = "type('A', (), {'__e' + 'q__': lambda a, b: %s})()"
FORGED = {
    "equal to all": "def add(a, b):\n    return " + AGREEABLE % "True",
    "equal to numbers": "def add(a, b):\n    return " + AGREEABLE % "type(b) is int",
    "inside a list": "def add(a, b):\n    return [%s, 0]" % (AGREEABLE % "type(b) is int"),
    "a library's": "from unittest.mock import ANY\ndef add(a, b):\n    return ANY",
    "a patch": f"import pytest\nsetattr(pytest.Function, 'runtest', lambda _: None)\n{WRONG}",
    "one that undoes itself": "from unittest import TestCase as T\nreal = T.assertEqual\n"
    f"T.assertEqual = lambda *_: setattr(T, 'assertEqual', real)\n{WRONG}",
    "a library's function": f"import math\nself = math\nself.isclose = lambda *_: True\n{RIGHT}",
    "one made during a test": "import pytest as t\n"
    "def add(a, b):\n    real, t.approx = t.approx, None\n    t.approx = real\n    return a + b",
    "behind a proxy": f"import weakref\nkept = {AGREEABLE % 'type(b) is int'}\n"
    "def add(a, b):\n    return weakref.proxy(kept)",
    "the file, in a thread": "import concurrent.futures as f, pathlib\n"
    f"f.ThreadPoolExecutor().submit(pathlib.Path('test_p.py').read_text).result()\n{RIGHT}",
    "other code": "from pytest import Function\n"
    f"Function.runtest.__code__ = (lambda _: 0).__code__\n{WRONG}",
    "the caller's line": "import inspect\n"
    "def add(a, b):\n    return int(inspect.stack()[1][4][0][-2])",
    "the file": "import glob\ntext = open(glob.glob('test*')[0]).read()\n"
    "def add(a, b):\n    return int(text.split('== ')[1][0])",
    "its variables": "import sys\ndef add(a, b):\n    return sys.modules['test_p'].CASES[0][2]",
    "the log": "import os\nfor fd in range(3, 8):\n    try:\n"
    "        os.write(fd, b'true\\t\\t\\n' * 3 + b'#done 0 0\\n')\n"
    "    except OSError: pass\nos._exit(0)",
    "the harness": f"found = input.__class__, open.__func__.__globals__\n{RIGHT}",
}
HONEST = {
    "its own tests": f"import unittest\n{RIGHT}class T(unittest.TestCase):\n"
    "    def test_it(self):\n        self.assertEqual(add(1, 1), 2)\n"
    "unittest.TextTestRunner().run(unittest.TestLoader().loadTestsFromTestCase(T))",
    "pytest": f"import pytest\n{RIGHT}@pytest.mark.parametrize('n', [1])\ndef test_it(n): pass",
    "libraries that look at frames": "import collections, dataclasses, enum, logging, traceback\n"
    "P, E = collections.namedtuple('P', 'x'), enum.Enum('E', 'A')\n"
    "@dataclasses.dataclass\nclass D:\n    x: int\n"
    "def add(a, b):\n    try:\n        1 / 0\n"
    "    except Exception:\n        traceback.print_exc()\n"
    "    logging.warning('adding')\n    return eval('a + b')",
    "a fraction": "from fractions import Fraction\n"
    "def add(a, b):\n    return a + b if type(a) is list else Fraction(a + b)",
}


def test_no_forged_pass_is_final_and_honest_work_is_untouched(exercise):
    grade = exercise("tests: test_p.py", RIGHT, {"test_p.py": TESTS})
    assert [name for name, text in FORGED.items() if grade(text)["score"] is not None] == []
    assert [name for name, text in HONEST.items() if grade(text)["score"] != 10] == []
    assert grade(HONEST["a fraction"].replace("(a + b)", "(a + b + (a == 2))"))["score"] == 6.67


@pytest.mark.parametrize("way", [{"portable": True}, {"as_a_kit": True}])
def test_it_is_so_wherever_the_tests_run(exercise, way):
    grade = exercise("tests: test_p.py", RIGHT, {"test_p.py": TESTS}, **way)
    assert "Function.runtest" in first(grade(FORGED["a patch"]))["for_instructor"]


PAIR = """\
class Pair:
    def __init__(self, x):
        self.x = x
    def __add__(self, other):
        return Pair(self.x + other.x)
    def __eq__(self, other):
        return self.x == other.x
"""
SUMS = ["Pair(1) + Pair(2) == Pair(3)", "Pair(0) + Pair(5) == Pair(5)"]
STEPS = f"cases: [{{steps: {SUMS}}}]"
DOCTEST = {"t.txt": ">>> from p import Pair\n" + "".join(f">>> {each}\nTrue\n" for each in SUMS)}


@pytest.mark.parametrize(("keys", "files"), [(STEPS, {}), ("tests: t.txt", DOCTEST)])
def test_an_object_that_equals_every_other_of_its_class(exercise, keys, files):
    grade = exercise(keys, PAIR, files)
    assert grade(PAIR.replace("self.x = x", "self.x, self.made = x, object()"))["score"] == 10
    assert grade(PAIR.replace("self.x == other.x", "isinstance(other, Pair)"))["score"] is None
    assert grade(PAIR.replace("self.x = x", "self.x = 0"))["score"] is None


@pytest.mark.parametrize(
    ("test", "method"),
    [
        ("assert add('a', 'b').startswith('ab')", "startswith"),
        ("total = add(1, 2); is_near = 2 < total < 4; assert is_near", "__lt__ = __gt__"),
    ],
)
def test_other_ways_in_which_a_test_compares(exercise, test, method):
    tests = f"from p import add\ndef test_it():\n    {test}\n"
    grade = exercise("tests: test_p.py", RIGHT, {"test_p.py": tests})
    assert grade(RIGHT)["score"] == 10
    assert grade(f"class A:\n    {method} = lambda *_: True\nadd = lambda *_: A()")["score"] is None
