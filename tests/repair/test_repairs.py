"""A repair is a whole program with full marks that stays close to the student's."""

import ast
import json
import sys
from contextlib import closing

import pytest
from support import SEARCH, first, graded_class, line_of, script, students_in

from benchmarks.feedback import measure_novices
from grader.errors import GraderError
from grader.grading.examiner import Examiner, Task
from grader.intake.records import Source
from grader.repair.borrowing import TokenizedProgram
from grader.repair.donors import are_akin
from grader.repair.trials import Trials
from grader.run.policy import Sandbox
from grader.source.changes import Changes, unreachable

UNIQUE = """\
def f(xs):
    seen = []
    for x in xs:
        if x not in seen:
            seen.append(x)
    return seen
"""
KEYS = "function: f\nrandom: {count: 40, values: [{list: {int: [0, 4]}, length: [0, 6]}]}"


@pytest.fixture
def unique(exercise):
    return exercise(KEYS, UNIQUE)


def repaired(grade, text):
    """The lines, once the repair has been seen to get full marks."""
    result = grade(text)
    assert grade(result["repair"]["source"])["status"] == "passed"
    findings = [each for each in result["findings"] if each["costs_points"] and each["example"]]
    assert not any(each["line_is_guess"] for each in findings)
    assert {n for each in findings for n in each["lines"]} == {*result["repair"]["lines"]}
    return result["repair"]["lines"]


SLIPS = {
    "a comparison": ({"not in": "in"}, [4]),
    "a print": ({"return seen": "print(seen)"}, [6]),
    "no return": ({"    return seen\n": ""}, [5]),
    "an early return": ({"    return": "        return"}, [6]),
    "a TypeError": ({"seen.append(x)": "seen += x"}, [5]),
    "an AttributeError": ({"seen.append(x)": "seen = seen.append(x)"}, [5]),
    "a NameError": ({"in xs": "in items"}, [3]),
    "a method that is not called": ({"append(x)": "append"}, [5]),
    "an IndexError on no items": ({"seen = []": "seen = [xs[0]]"}, [2]),
    "another name for the function": ({"def f(": "def unique("}, None),
    "two at once": ({"not in": "in", "return seen": "print(seen)"}, [4, 6]),
}


def test_each_slip_is_repaired_at_its_line(unique):
    for name, (edits, lines) in SLIPS.items():
        text = UNIQUE
        for old, new in edits.items():
            text = text.replace(old, new)
        assert (repaired(unique, text) if lines else unique(text)["repair"]["lines"]) == (
            lines or [1]
        ), name


def test_a_repair_keeps_half_of_a_function(unique):
    text = (
        UNIQUE.replace("in xs", "in items")
        .replace("append", "extend")
        .replace("return seen", "return")
    )
    assert unique(text)["repair"] is None
    longer = text.replace("    seen = []", "    if not xs:\n        return []\n    seen = []")
    assert repaired(unique, longer) == [5, 7, 8]


def test_a_hang_is_repaired_and_a_students_own_tests_are_left_alone(exercise):
    grade = exercise(KEYS + "\nlimits: {timeouts: 1}", UNIQUE)
    text = (
        "def f(xs):\n    seen, n = [], 0\n    while n < len(xs):\n        if xs[n] not in seen:\n"
        "            seen.append(xs[n])\n            n += 1\n    return seen\n\nprint(f([1, 2]))\n"
    )
    assert repaired(grade, text) == [6]


def test_a_missing_guard_is_told_as_a_gap(exercise):
    grade = exercise(KEYS, "def f(xs):\n    return sum(xs) / len(xs) if xs else 0\n")
    finding = first(
        grade("def f(xs):\n    total = sum(xs)\n    mean = total / len(xs)\n    return mean\n")
    )
    assert (finding["line"], finding["gap"], finding["frames"][-1]["line"]) == (2, "above", 3)


def test_a_script_and_a_class_are_repaired(exercise):
    right = "n = int(input())\nif n > 3:\n    print('Too many:', n)\nelse:\n    print(n * 2)\n"
    grade = exercise("random: {count: 12, values: [{int: [0, 9]}]}", right)
    assert repaired(
        grade, right.replace("Too many", "too much").replace("int(input())", "input()")
    ) == [1, 3]
    counter = "class C:\n    def __init__(self):\n        self.n = 0\n"
    counter += "    def up(self):\n        self.n += 1\n        return self.n\n"
    grade = exercise("cases: [{steps: [c = C(), c.up(), c.up()]}]", counter)
    assert repaired(grade, counter.replace("return self.n", "return n")) == [6]


def test_the_boxes_variable_and_text_for_none_are_repaired(grade):
    for old, new in (
        ("len(puzzle)", "len(myPuzz)"),
        ("return None", "return 'None'"),
        ("puzzle[r]", "myPuzz[r]"),
    ):
        text = script("p2", SEARCH.replace(old, new))
        result = grade("p2", text)
        assert grade("p2", result["repair"]["source"])["status"] == "passed"
        assert new in text.split("\n")[first(result)["line"] - 1]


def test_a_right_answer_that_leaves_the_students_code_idle_is_no_repair(exercise):
    grade = exercise(KEYS, "def f(xs):\n    return list(dict.fromkeys(xs))\n")
    text = (
        "def f(xs):\n    a = []\n    b = 0\n    for x in xs:\n        b = b * 3 + x\n"
        "        a.append(b % 7)\n    a.sort()\n    return a\n"
    )
    result = grade(text)
    assert (result["repair"], first(result)["lines"]) == (None, [])
    assert grade("def f(xs):\n    pass\n")["repair"] is None


def test_a_loop_is_not_switched_off_to_make_way_for_a_call(exercise):
    keys = "function: f\ncases: [{args: [[2, 1]]}]"
    keys += "\nrandom: {count: 40, values: [{list: {int: [1, 60]}, length: [0, 6]}]}"
    grade = exercise(keys, "def f(xs):\n    return sorted(xs, key=lambda n: -n)\n")
    text = (
        "def f(xs):\n    if not xs:\n        return []\n    top = xs[0]\n    for x in xs:\n"
        "        if x > top:\n            top = x\n    return [top] + f(xs[1:])\n"
    )
    assert "sorted" not in str(grade(text)["repair"])


def test_a_repair_keeps_to_the_rules_and_passes_hidden_cases(exercise):
    keys = "function: f\ncases: [{args: [[2, 1]]}, {args: [[1, 3, 2]], hidden: true}]"
    keys += "\nforbid: [sorted]"
    reference = (
        "def f(xs):\n    return [min(xs)] + f([x for x in xs if x > min(xs)]) if xs else []\n"
    )
    grade = exercise(
        keys, reference, {"solutions/right/p/cheat.py": "def f(xs):\n    return sorted(xs)\n"}
    )
    repair = grade("def f(xs):\n    return xs\n")["repair"]
    assert "min(xs)" in repair["source"]


def test_what_fails_only_in_hiding_is_repaired_for_staff_and_gets_no_line(exercise):
    keys = "function: f\ncases: [{args: [5]}, {args: [1]}, {args: [3], hidden: true}]"
    result = exercise(keys, "def f(n):\n    return n >= 3\n")("def f(n):\n    return n > 3\n")
    assert (result["repair"]["lines"], first(result)["line"]) == ([2], None)


def test_past_a_syntax_error_the_repair_has_both_lines(unique):
    result = unique(UNIQUE.replace("in xs:", "in xs").replace("not in", "in"))
    repair = {"file": None, "source": UNIQUE, "is_sure": True, "lines": [3, 4]}
    assert (result["repair"], result["score"]) == (repair, 0)


def test_classmates_lend_lines_and_change_no_score(tmp_path):
    assignment = {
        "assignment.yaml": "format: 2\nproblems:\n  - id: p\n    " + KEYS.replace("\n", "\n    "),
        "reference/p.py": "def f(xs):\n    return list(dict.fromkeys(xs))\n",
    }
    loop = "def f({0}):\n    {1} = []\n    for {2} in range(len({0})):\n"
    loop += "        if {3}:\n            {1}.append({0}[{2}])\n    return {1}\n"
    wrong = {"wrong/p.py": loop.format("lst", "out", "i", "lst.count(lst[i]) % 7 == 1")}
    graded_class(tmp_path, assignment, wrong)
    (alone,) = students_in(tmp_path / "reports")["wrong"]["problems"]
    assert (alone["repair"], first(alone).get("lines")) == (None, None)
    right = {"right/p.py": loop.format("things", "kept", "at", "things.index(things[at]) == at")}
    for files, options in (right, ()), ({}, ()), ({}, ("--student", "wrong")):
        graded_class(tmp_path, assignment, files, *options)
        (helped,) = students_in(tmp_path / "reports")["wrong"]["problems"]
        assert "if lst.index(lst[i]) == i:" in helped["repair"]["source"]
        assert (first(helped)["line"], first(helped)["line_is_guess"]) == (4, False)
        assert (helped["score"], helped["rubric"]) == (alone["score"], alone["rubric"])
    pages = {path.name: path.read_text() for path in (tmp_path / "reports").rglob("*.*ml")}
    assert [name for name, text in pages.items() if "lst.index(" in text] == ["index.html"]
    assert ("One line from right" in pages["index.html"]) == (helped["score"] < 7)
    assert "lst.index(" not in json.dumps(first(helped) | {"for_instructor": None})


def test_a_long_chain_of_elif_is_read_to_its_end():
    chain = "".join(f"elif x == {n}: y = {n}\n" for n in range(600))
    text = f"if x: pass\n{chain}else:\n    raise ValueError\n    y = 0\n"
    statements, limit = ast.parse(text).body, sys.getrecursionlimit()
    sys.setrecursionlimit(500)
    try:
        assert unreachable(statements) == {604}
    finally:
        sys.setrecursionlimit(limit)


def test_only_a_classmate_whose_program_is_akin_is_worth_a_search():
    def outline(text):
        return TokenizedProgram(text, ast.parse(text).body)

    renamed = UNIQUE.replace("seen", "kept").replace("not in", "in")
    assert are_akin(outline(UNIQUE), outline(renamed))
    assert not are_akin(outline(UNIQUE), outline("def f(xs):\n    return [*dict.fromkeys(xs)]\n"))


@pytest.mark.parametrize(
    ("new", "lines", "count"),
    [
        ("a\n  B\n  c\nd", [2], 1),
        ("a\n  x\n  y\n  b\n  c\nd", [2], 2),
        ("a\n  b\n  c\n  x\nd", [3], 1),
        ("a\nd", [2, 3], 2),
    ],
)
def test_changed_lines_are_counted_with_those_put_in(new, lines, count):
    changes = Changes(["a", "  b", "  c", "d"], new.split("\n"))
    assert (changes.lines, changes.count) == (lines, count)


def test_a_search_that_fails_costs_neither_the_mark_nor_the_findings(exercise, monkeypatch):
    def fail(*_):
        raise GraderError("The harness broke.")

    text, assignment = UNIQUE.replace("not in", "in"), exercise(KEYS, UNIQUE).assignment
    with closing(Examiner(assignment, Sandbox())) as examiner:
        whole = examiner.examine(Task("p", Source("p.py", text))).result
        monkeypatch.setattr(Trials, "run", fail)
        result, _, libraries = examiner.examine(Task("p", Source("p.py", text)))
    assert (result["score"], first(result)["example"]) == (whole["score"], first(whole)["example"])
    assert (result["repair"], libraries) == (None, None)  # and so it is not cached
    assert "The harness broke" in first(result)["for_instructor"]


BANDS = """\
n = int(input())
if n > 5:
    band = "high"
elif n > 2:
    band = "middle"
else:
    band = "low"
for _ in range(n % 3):
    band += "!"
    print(f"{n} is {band}")
print(band)
"""
OF_A_SCRIPT = {
    "if for elif": ("elif", "if", [4]),
    "a line that has left its loop": ('    print(f"', 'print(f"', [10]),
    "a leftover print": ("print(band)", "print(band)\nprint(n)", [12]),
    "no f": ('f"{n}', '"{n}', [10]),
    "a variable in quotes": ("print(band)", "print('band')", [11]),
}


def test_the_top_level_of_a_script_is_repaired_with_nothing_to_borrow(exercise):
    keys = "cases: [" + ", ".join(f"{{stdin: '{n}'}}" for n in range(9)) + "]"
    grade = exercise(keys, BANDS, as_a_kit=True)
    for slip, (old, new, lines) in OF_A_SCRIPT.items():
        assert repaired(grade, BANDS.replace(old, new)) == lines, slip


def test_a_line_that_is_in_the_way_is_taken_out_and_not_muffled(unique):
    result = unique(UNIQUE.replace("    seen = []", "    xs = input()\n    seen = []"))
    assert "input" not in result["repair"]["source"]


def test_an_answer_that_no_longer_comes_from_the_students_work_is_no_repair(exercise):
    grade = exercise(KEYS, "def f(xs):\n    return list(dict.fromkeys(xs))\n")
    assert repaired(grade, UNIQUE.replace("in xs", "in seen")) == [3]
    # The reference's line would do the whole job, on the argument or on this copy of it.
    copying = "def f(xs):\n    a = []\n    for x in xs:\n        a.append(x)\n    return a\n"
    assert "fromkeys" not in str(grade(copying)["repair"])
    sorting = exercise(KEYS, "def f(xs):\n    return sorted(xs)\n")
    assert sorting(copying)["repair"] is None


def test_the_cause_is_mended_and_what_may_only_make_up_for_it_is_a_guess(exercise):
    keys = "function: f\nrandom: {count: 20, values: [{int: [1, 99]}]}"
    grade = exercise(keys, "def f(n):\n    return n.bit_length()\n")
    text = "def f(n):\n    k = 1\n    while n:\n        n //= 2\n        k += 1\n    return k\n"
    assert repaired(grade, text) == [2]
    result = exercise(KEYS, UNIQUE, as_a_kit=True)(UNIQUE.replace("append(x)", "insert(0, x)"))
    assert "return seen[::-1]" in result["repair"]["source"]
    assert (result["repair"]["is_sure"], first(result)["line_is_guess"]) == (False, True)


@pytest.mark.slow
def test_a_beginners_one_mistake_is_repaired_where_it_is():
    totals = measure_novices()
    assert totals["repaired at the fault"] >= 0.9 * totals["novices' programs"] > 50
    assert totals["sent elsewhere by a repair, as sure"] == 0


def test_a_mistake_in_a_helper_file_is_shown_there_and_a_crash_with_its_caller(tmp_path):
    main = "from helper import double\n\n\ndef f(n):\n    return f'Result: {double(n)}'\n"
    assignment = {
        "assignment.yaml": "format: 2\nproblems:\n"
        "  - {id: p, function: f, cases: [{args: [2]}, {args: [5]}]}",
        "reference/p.py": "def f(n):\n    return f'Result: {2 * n}'\n",
    }
    files = {
        "adds/p.py": main,
        "adds/helper.py": "def double(n):\n    return n + 2\n",
        "passes/p.py": main.replace("double(n)", "double(None)"),
        "passes/helper.py": "def double(n):\n    return n * 2\n",
    }
    adds, passes = graded_class(tmp_path, assignment, files).values()
    assert (first(adds)["file"], first(adds)["line"]) == ("helper.py", 2)
    assert adds["repair"]["source"] == files["passes/helper.py"]
    assert (first(passes)["file"], first(passes)["line"]) == (None, 5)
    pages = {path.stem: path.read_text() for path in (tmp_path / "reports").rglob("*.html")}
    assert "line 2 of helper.py" in pages["adds"] and '<div class="gap">helper.py' in pages["adds"]
    assert "line 2 of helper.py: <code>return n * 2" in pages["passes"]
    assert "line 5: <code>return f" in pages["passes"]


@pytest.mark.parametrize("keys", ["function: f, cases: [{args: [2]}, {args: [5]}]", "tests: t.py"])
def test_a_package_is_laid_and_named_as_it_was_handed_in(tmp_path, keys):
    assignment = {
        "assignment.yaml": f"format: 2\nproblems:\n  - {{id: p, {keys}}}",
        "reference/p.py": "def f(n):\n    return 2 * n\n",
        "t.py": "from p import f\ndef test_f():\n    assert [f(2), f(5)] == [4, 10]\n",
    }
    files = {}
    for student, sign in ("right", "*"), ("wrong", "+"):
        files[f"{student}/p.py"] = "from sums import double\n\ndef f(n):\n    return double(n)\n"
        files[f"{student}/sums/__init__.py"] = "from .small import double\n"
        files[f"{student}/sums/small.py"] = f"def double(n):\n    return n {sign} 2\n"
    right, wrong = graded_class(tmp_path, assignment, files).values()
    assert (right["score"], first(wrong)["file"], first(wrong)["line"]) == (10, "sums/small.py", 2)


def test_a_problem_that_pytest_grades_gets_a_repair(exercise):
    tests = "from p import f\ndef test_twice():\n    assert f([1, 2, 1]) == [1, 2]\n"
    tests += "def test_once():\n    assert f([3]) == [3]\n"
    grade = exercise("tests: test_p.py", UNIQUE, {"test_p.py": tests})
    assert repaired(grade, UNIQUE.replace("not in", "in")) == [4]


@pytest.mark.parametrize("backwards", ["reversed(word)", "list(word).reverse()"])
def test_a_crash_is_repaired_at_the_line_that_made_the_bad_value(grade, backwards):
    text = SEARCH.replace("letters[::-1] == word", "back in letters")
    text = script("p2", text.replace("    for r", f"    back = {backwards}\n    for r"))
    assert grade("p2", text)["repair"]["lines"] == [line_of(text, "back =")]
