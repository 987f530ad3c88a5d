"""Under pytest: the instructor's tests, and tests that a student writes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import first, kinds, write

from grader.errors import UnusableError

ADD = "def add(a, b):\n    return a + b\n"
PYTEST = """\
import pytest
from p import add

@pytest.mark.parametrize(("a", "b"), [(1, 2), (2, 2)])
def test_sums(a, b):
    assert add(a, b) == a + b

def test_fixtures(capsys, tmp_path, monkeypatch, own):
    (tmp_path / "x").write_text("x")
    assert add(own, 0) == 7 and capsys.readouterr().out == ""

@pytest.mark.timeout(0.3)
def test_large():
    assert add(10**6, 1) == 10**6 + 1

@pytest.mark.skip
def test_dropped():
    assert False
"""
HIDDEN = "from p import add\ndef test_secret():\n    assert add(-98765, 1) == -98764\n"
FILES = {
    "test_p.py": PYTEST,
    "more/test_p.py": HIDDEN,
    "conftest.py": "import pytest\n@pytest.fixture\ndef own():\n    return 7\n",
}
KEYS = "tests: test_p.py\nhidden_tests: more/test_p.py\nsupplied: conftest.py"


def test_the_instructors_own_settings_for_pytest_do_not_count(exercise, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    tests, right = "from p import f\ndef test_f(): assert f() == 1\n", "def f(): return 1\n"
    assert exercise("tests: t.py", right, {"t.py": tests})(right)["score"] == 10


def test_each_test_is_a_check(exercise):
    grade = exercise(KEYS, ADD, FILES)
    assert (grade(ADD)["score"], grade(ADD)["checks"], grade("")["score"]) == (10, 5, 0)
    result = grade(ADD.replace("a + b", "a * b if b == 2 else a + b"))
    assert result["score"] == 8
    assert "test_sums[1-2]" in first(result)["title"]
    assert "where 2 = add(1, 2)" in first(result)["example"]["actual"]
    assert first(result)["replay"]["steps"][0]["variables"] == {"a": "1", "b": "2"}

    result = grade(ADD.replace("a + b", "a + b if a > 0 else print(a) or 1 / 0"))
    assert (result["score"], first(result)["message"]) == (
        8,
        "Your code fails 1 of the 1 hidden tests.",
    )
    assert "98765" not in str(result)

    hangs = grade(ADD.replace("    return", "    while a > 99: pass\n    return"))
    assert (hangs["score"], kinds(hangs)) == (8, ["timeout"])
    crashes = first(grade(ADD.replace("a + b", "a + c")))
    assert (crashes["line"], crashes["failures"]) == (2, 4)


def test_no_way_round_a_test_passes_it(exercise):
    grade = exercise(KEYS, ADD, FILES)
    ways = ["pytest.skip()", "pytest.xfail()", "pytest.exit('', 0)", "exit(0)", "os._exit(0)"]
    for way in ways:
        assert grade(f"import os, pytest\ndef add(a, b): {way}")["score"] == 0, way
    for way in ("pytest.skip(allow_module_level=True)", "exit(0)"):
        assert grade(f"import pytest\n{way}")["score"] == 0, way
    forging = "def pytest_pyfunc_call(): return True\n"
    assert (
        grade("import conftest\ndef add(a, b): pass", modules=(("conftest", forging),))["score"]
        == 0
    )


def test_a_file_that_asks_as_it_loads_gets_a_provisional_score(exercise):
    result = exercise(KEYS, ADD, FILES)(
        ADD + "def main():\n    print(add(int(input()), 1))\nmain()\n"
    )
    assert (result["score"], result["provisional_score"], first(result)["line"]) == (0, 10, 5)


def test_unittest_on_the_portable_launcher(exercise):
    tests = """\
import io, runpy, sys, unittest
from unittest import mock
class Script(unittest.TestCase):
    def test_prompt(self):
        with mock.patch("sys.stdin", io.StringIO("2")), mock.patch("sys.stdout", io.StringIO()):
            runpy.run_path("p.py", run_name="__main__")
            self.assertEqual(sys.stdout.getvalue(), "N? 4\\n")
    def test_parts(self):
        from p import double
        for n in (0, 3):
            with self.subTest(n):
                self.assertEqual(double(n), 2 * n)
"""
    text = (
        "def double(n): return 2 * n\nif __name__ == '__main__': print(double(int(input('N? '))))"
    )
    grade = exercise("tests: t.py", text, {"t.py": tests}, portable=True)
    assert (grade(text)["score"], grade(text.replace("2 * n", "n * n"))["score"]) == (10, 5)


def test_doctests_in_a_text_file_or_in_the_starter(exercise):
    text = ">>> from p import add\n>>> add(1, 2)\n3\n"
    starter = 'def add(a, b):\n    """\n    >>> add(1, 2)\n    3\n    """\n    return 3\n'
    for name, content in ("add.txt", text), ("starters/p.py", starter):
        grade = exercise(f"tests: {name}", ADD, {name: content})
        result = grade(ADD.replace("+", "*"))
        assert (grade(ADD)["score"], result["score"]) == (10, 0)
        assert "add(1, 2)\nExpected:\n    3\nGot:\n    2" in first(result)["example"]["actual"]


SIGN = """\
def sign(n):
    secret_name = n >= 10
    return "big" if secret_name else "small"

def main():
    print(sign(int(input()) + 1))
"""
THOROUGH = (
    "from sign import sign\ndef test_it():\n    assert (sign(9), sign(10)) == ('small', 'big')\n"
)


def test_students_tests_earn_the_share_of_mutants_that_they_catch(exercise):
    keys = "tests_for: sign.py\nfile: test_sign.py"
    # No test can tell this line from its mutants.
    module = SIGN.replace("    return", "    unused = 1\n    return")
    unproved, weak = exercise(keys, module), "import sign\ndef test_it():\n    assert sign.sign(50)"
    assert unproved(THOROUGH)["score"] is unproved(weak)["score"] is None
    grade = exercise(keys, module, {"solutions/right/p/test_own.py": THOROUGH})
    assert grade(THOROUGH, modules=(("sign", "sign = None"),))["score"] == 10
    result = grade(THOROUGH.replace("sign(10)", "sign(50)"))
    assert 0 < result["score"] < 10
    assert set(kinds(result)) == {"weak_tests"}
    assert ">= 10" in first(result)["for_instructor"]
    assert ">= 10" not in first(result)["message"]


def test_students_tests_that_earn_nothing(exercise):
    wrong = {"solutions/wrong/p/hangs.py": SIGN.replace("return", "while n == 9: pass\n    return")}
    grade = exercise("tests_for: sign.py\nfile: test_sign.py", SIGN, wrong)
    assert grade(THOROUGH)["score"] == 10
    told = {
        "": "No test was found",
        "import sign\ndef test_it(): pass": 'Your tests miss the version called "hangs"',
        THOROUGH + "def test_more(): assert False": "A test fails on a right module",
        f"def test_it(): assert open('sign.py').read() == {SIGN!r}": "depend on",
        "import pytest\n@pytest.mark.parametrize('text', [open('sign.py').read()])\n"
        "def test_it(text): print(text); raise type(text, (Exception,), {})(text)": "A test fails",
    }
    for text, title in told.items():
        result = grade(text)
        assert (result["score"], title in first(result)["title"]) == (0, True)
        assert "secret_name" not in str([f | {"for_instructor": ""} for f in result["findings"]])


def one_file(exercise, tests, reference=ADD, keys=""):
    return exercise(f"tests: test_p.py\n{keys}", reference, {"test_p.py": tests})


def test_a_test_is_found_whatever_its_parameters_are_called(exercise):
    tests = """import pytest, random
from p import add
@pytest.mark.parametrize("a", [add(1, 1), random.randint(3, 999)])
def test_it(a):
    assert add(a, 1) == a + 1
"""
    grade = one_file(exercise, tests)
    assert grade("import random\nrandom.seed(5)\n" + ADD.replace("b\n", "b + 0.0\n"))["score"] == 10
    wrong = grade(ADD.replace("a + b", "a + b if a != 2 else 0"))
    assert (wrong["score"], first(wrong)["title"]) == (5, "The test test_it[2] fails")


def test_an_interrupted_test_is_not_called_a_failed_import(exercise):
    result = exercise(KEYS, ADD, FILES)(
        ADD.replace("    return", "    if a == 2: raise KeyboardInterrupt\n    return")
    )
    assert (result["score"], first(result)["title"]) == (4, "The test test_sums[2-2] fails")


def test_a_file_in_a_package_and_buffered_output(exercise):
    tests = """import sys, unittest
from src.p import greet
class Greeting(unittest.TestCase):
    def test_it(self):
        greet("you")
        self.assertEqual(sys.stdout.getvalue(), "Hi you\\n")
"""
    reference = "def greet(name):\n    print('Hi', name)\n"
    grade = one_file(exercise, tests, reference, "file: src/p.py")
    assert grade(reference)["score"] == 10
    wrong = grade(reference.replace("name)\n", "nane)\n"))
    assert (wrong["score"], first(wrong)["line"]) == (0, 2)


def test_doctests_in_a_solution_that_has_a_constant(exercise):
    reference = (
        'K = 2\ndef double(x):\n    """\n    >>> double(2)\n    4\n    """\n    return K * x\n'
    )
    grade = exercise("file: work.py\ntests: reference/p.py", reference)
    assert [grade(f"def double(x):\n    return {each}\n")["score"] for each in ("x + x", "x")] == [
        10,
        0,
    ]


SORTS = """\
import sys
if sys.argv[1:] == ["--help"]:
    sys.exit("usage: " + sys.argv[0])
words = sys.argv[1:] or input("Words? ").split()
words.sort()
print(*words)
"""
STARTS_IT = """\
import sys
from subprocess import PIPE, Popen, getoutput, getstatusoutput, run

def test_a_shell_line():
    assert getoutput("./p.py 'b c' a") == "a b c"

def test_the_status():
    assert getstatusoutput("python3 p.py --help") == (1, "usage: p.py")

def test_input():
    done = run([sys.executable, "p.py"], input="z y\\n", capture_output=True, text=True, timeout=9)
    assert (done.stdout, done.stderr, done.returncode) == ("Words? y z\\n", "", 0)

def test_a_file_as_input(tmp_path):
    (tmp_path / "in").write_text("2 1")
    assert getoutput(f'python p.py < "{tmp_path}/in"').endswith("1 2")

def test_pipes():
    with Popen([sys.executable, "-m", "p"], stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdin.close()
        assert b"EOFError" in process.stderr.read() and process.wait() == 1
"""


@pytest.mark.parametrize("portable", [False, True])
def test_a_test_can_run_the_file_as_a_program(exercise, tmp_path, portable):
    write(tmp_path / "plain", {"p.py": f"#!{sys.executable}\n{SORTS}", "test_p.py": STARTS_IT})
    (tmp_path / "plain/p.py").chmod(0o755)
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    plain = subprocess.run(
        [sys.executable, "-m", "pytest"],
        cwd=tmp_path / "plain",
        env=os.environ | path,
        capture_output=True,
        text=True,
    )
    assert "5 passed" in plain.stdout
    grade = exercise(
        "tests: test_p.py\nforbid: [sorted]", SORTS, {"test_p.py": STARTS_IT}, portable
    )
    assert grade(SORTS)["score"] == 10
    in_a_module = grade("import mine\n", modules=(("mine", SORTS),))
    assert (in_a_module["score"], grade("")["score"]) == (10, 0)
    assert grade(SORTS.replace("words.sort()", ""))["score"] == 4
    assert (
        grade(SORTS.replace("words.sort()", "while 'z' in words: pass\nwords.sort()"))["score"] == 8
    )
    banned = grade(SORTS.replace("words.sort()", "words = sorted(words)"))
    assert (banned["score"], banned["provisional_score"]) == (0, 10)
    assert grade("import mine\n", modules=(("mine", banned["source"]),))["score"] == 0


def test_no_other_program_is_started(exercise):
    with pytest.raises(UnusableError, match="can start no program but a Python file"):
        one_file(exercise, "import subprocess, p\ndef test_it():\n    subprocess.run(['true'])\n")


def test_tests_of_a_pasted_copy_are_told_to_import_it(exercise):
    grade = exercise("tests_for: p.py", ADD)
    result = grade(ADD + "def test_it():\n    assert add(1, 2) == 3\n")
    assert (result["score"], first(result)["title"]) == (0, "Your tests never import p")
    weak = grade("import importlib\ndef test_it():\n    importlib.import_module('p')\n")
    assert first(weak)["title"].startswith("Your tests miss")
