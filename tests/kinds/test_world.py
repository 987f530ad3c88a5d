"""A case is the program's whole world: its folder, its date, its time and the student's files."""

import pytest
from support import first, graded_class, kinds, scores

from grader.intake.own_work import read_own_work
from grader.intake.records import Wanted

SQUARES = "function: f\ncases: [{args: [2]}, {args: [3]}]"
SQUARE = "def f(n):\n    return n * n\n"
AGES = "cases: [{stdin: '2000'}, {stdin: '1990'}]"
AGE = "from datetime import date\nprint(date.today().year - int(input()))"


@pytest.mark.parametrize("portable", [False, True])
def test_every_clock_gives_the_same_day_and_the_folder_is_on_the_path(exercise, portable):
    keys = "cases: [{files: {born: '2000'}}, {files: {born: '1990'}}]"
    grade = exercise(keys, "print(2026 - int(open('born').read()))", portable=portable)
    years = """{
        datetime.now().year, datetime.today().year, date.today().year, time.localtime().tm_year,
        datetime.now(timezone.utc).year, int(time.strftime('%Y')), int(time.ctime()[-4:]),
        date.fromtimestamp(time.time()).year,
    }"""
    text = f"""\
import os, sys, time
from datetime import *
import time
assert repr(date.today()) == 'datetime.date(2026, 6, 15)' and type(datetime.now()) is datetime
assert abs(time.clock_gettime(time.CLOCK_REALTIME) - time.time()) < 1
assert abs(time.clock_gettime_ns(time.CLOCK_REALTIME) - time.time_ns()) < 10**9
(year,) = {years}
print(year - int(open(os.path.join(sys.path[0], 'born')).read()))
"""
    assert grade(text)["score"] == 10


def test_a_year_that_is_written_in_waits_for_the_assignments_date(exercise, tmp_path):
    grade = exercise(AGES, AGE, as_a_kit=True)
    assert "today: 2031" in first(grade("print(2031 - int(input()))"))["for_instructor"]
    assert kinds(grade("print(int(input()))"))[-1] == "date"
    assignment = {
        "assignment.yaml": f"format: 2\ntoday: 2031-02-03\nproblems: [{{id: p, {AGES}}}]",
        "reference/p.py": AGE,
    }
    files = {"right/p.py": "print(2031 - int(input()))", "wrong/p.py": "print(2030 - int(input()))"}
    assert scores(graded_class(tmp_path, assignment, files)) == {"right": 10, "wrong": 0}


def test_a_students_files_can_be_imported_in_any_way(tmp_path):
    power = "def power(n):\n    return n ** 2\n"
    using = "def f(n):\n    return helper.power(n)\n"
    files = {
        "by-name/p.py": f"import importlib\nhelper = importlib.import_module('helper')\n{using}",
        "by-name/helper.py": power,
        "worked-out/p.py": f"helper = __import__('REPLEH'[::-1].lower())\n{using}",
        "worked-out/helper.py": power,
        "back/p.py": f"from helper import power\nimport helper\nTWO = 2\n{using}",
        "back/helper.py": "import p\n" + power.replace("2", "p.TWO"),
        "back-when-run/p.py": f"import helper\nTWO = 2\n{using}",
        "back-when-run/helper.py": "from p import TWO\n" + power.replace("2", "TWO"),
        "package/p.py": f"from tools import helper\n{using}",
        "package/tools/__init__.py": "",
        "package/tools/helper.py": "from .inner.powers import power",
        "package/tools/inner/powers.py": power,
        "path/p.py": f"import sys\nsys.path.append('lib')\nimport helper\n{using}",
        "path/lib/helper.py": power,
    }
    assignment = {
        "assignment.yaml": "problems: [{id: p, function: f, cases: [{args: [2]}, {args: [3]}]}]",
        "reference/p.py": SQUARE,
    }
    results = scores(graded_class(tmp_path, assignment, files))
    assert results == dict.fromkeys({name.partition("/")[0] for name in files}, 10)
    wanted = [Wanted("p", "f", "p.py")]
    for own in "by-name/p.py", "package/p.py", "package", "path":
        modules = read_own_work([tmp_path / "class" / own], wanted)[0].work["p"].modules
        assert power in dict(modules).values()


def test_a_list_that_follows_a_set_may_come_in_any_order(exercise):
    keys = "function: f\ncases: [{args: [abcdefg]}, {args: [xyzzy]}]"
    grade = exercise(keys, "def f(s):\n    return list(set(s))")
    assert grade("def f(s):\n    return sorted(set(s))")["score"] == 10
    assert grade("def f(s):\n    return list(s)[1:]")["score"] == 0
    grade = exercise(keys, "def f(s):\n    return ''.join(set(s))")
    assert grade("def f(s):\n    return ''.join(sorted(set(s)))")["score"] is None
    assert grade("def f(s):\n    return ''")["score"] == 0


def test_a_sum_of_a_thousand_terms_runs(exercise):
    grade = exercise(SQUARES, SQUARE)
    terms = " + ".join(["0"] * 1500)
    assert grade(f"def f(n):\n    return n * n + {terms}")["score"] == 10
    assert grade(f"def f(n):\n    return -n + {terms}")["score"] == 0


def test_programs_that_use_up_their_time_get_one_mark_however_far_they_got(exercise):
    keys = "function: f\nlimits: {cpu_seconds: 0.3, total_seconds: 0.9}\n"
    grade = exercise(keys + "random: {count: 200, values: [{int: [0, 999]}]}", SQUARE)
    slow, slower = (
        grade(f"def f(n):\n    sum(range({n}))\n    return n * n") for n in (10**6, 2 * 10**6)
    )
    assert 0 < slow["score"] == slower["score"] < 5
    assert kinds(slow) == ["timeout"] and "0.9 s" in first(slow)["message"]


def test_the_usual_limit_grows_for_a_slow_reference(exercise):
    working = "import resource\nwhile resource.getrusage(0).ru_utime < 0.3:\n    pass\nprint(1)"
    grade = exercise("cases: [{}]", working)
    assert grade.assignment.suite.problems[0].limits.cpu_seconds >= 1


def test_a_data_file_past_the_limit_is_no_zero(tmp_path):
    reading = "def f(n):\n    return n ** len(open({}).read(2))\n".format
    files = {
        "named/p.py": reading("'big.txt'"),
        "named/big.txt": "x" * (11 << 20),
        "worked-out/p.py": reading("'big' + '.txt'"),
        "worked-out/big.txt": "x" * (1 << 20),
        "wrong/p.py": reading("'other.txt'"),
        "wrong/big.txt": "x" * (1 << 20),
    }
    assignment = {
        "assignment.yaml": "problems: [{id: p, function: f, cases: [{args: [2]}, {args: [3]}]}]",
        "reference/p.py": SQUARE,
    }
    results = scores(graded_class(tmp_path, assignment, files))
    assert results == {"named": None, "worked-out": None, "wrong": 0}
