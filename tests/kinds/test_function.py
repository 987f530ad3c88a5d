"""Function-only problems, as people hand them in."""

import textwrap

import pytest
from support import (
    DOUBLING,
    SEARCH,
    graded_class,
    grader,
    kinds,
    line_of,
    notebook,
    reference,
    scores,
    script,
    students_in,
    write,
)

from grader.grading import libraries

RIGHT = reference("exists")
COUNTER = reference("word_counter")
AROUND = {
    "prints": 'print("hi")\n{}\nprint(exists([["A"]], "B"))\n',
    "an exit above it": "import sys\nsys.exit(0)\n{}",
    "an abrupt exit": "import os\n{}\nos._exit(0)\n",
    "all inside main": "def main():\n" + textwrap.indent(RIGHT, "    ") + "main()\n",
    "a prompt first": 'name = input("Name? ")\nprint(name)\n{}',
    "a menu that never ends": '{}\nwhile True:\n    print(exists([["A"]], input()))\n',
    "an unguarded main": (
        "{}\ndef main():\n    print(exists([['A']], input()))\n    exit(1)\nmain()\n"
    ),
    "its name reused": '{}\nexists = exists([["A"]], "A")\n',
    "a builtin reused": '{}\nif __name__ == "__main__":\n    len = 3\n    any = len\n',
    "a file that is not there": (
        "import sys\ntry:\n    f = open('x')\nexcept OSError:\n    sys.exit(1)\n{}"
    ),
    "arguments from the shell": (
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('w')\np.parse_args()\n{}"
    ),
    "a wrapper": "{}\ndef logged(f):\n    return lambda *a: f(*a)\nexists = logged(exists)\n",
}


@pytest.mark.parametrize("around", AROUND)
def test_top_level_code_does_not_stop_the_function(grade, around):
    result = grade("exists", AROUND[around].replace("{}", RIGHT))
    assert (result["score"], result["findings"]) == (10, [])


@pytest.mark.parametrize(
    "set_up",
    [
        "STEPS = []\nfor step in [(0, 1), (1, 0), (1, 1), (1, -1)]:\n    STEPS.append(step)\n",
        "def main():\n    global STEPS\n    STEPS = [(0, 1), "
        "(1, 0), (1, 1), (1, -1)]\n    input()\nmain()\n",
        "STEPS = []\ndef fill(steps):\n    steps += [(0, "
        "1), (1, 0), (1, 1), (1, -1)]\nfill(STEPS)\n",
        "STEPS = []\ndef fill():\n    STEPS.extend([(0, 1), (1, 0), (1, 1), (1, -1)])\nfill()\n",
        "STEPS = [(0, 1), (1, 0), (1, 1)]\nalias = STEPS\nalias.append((1, -1))\n",
        "STEPS = [[0, 1], [1, 0], [1, 1], [2, "
        "-1]]\nfor step in STEPS:\n    step[0] = min(step[0], 1)\n",
    ],
)
def test_top_level_code_that_the_function_needs_is_run(grade, set_up):
    assert grade("word_counter", COUNTER.partition("\n")[2] + set_up)["score"] == 10


def test_a_helper_file_with_tests_of_its_own(grade):
    helper = RIGHT.replace("def exists", "def search") + "assert False\nname = input()\n"
    text = "from helpers import search\ndef exists(b, w):\n    return search(b, w)\n"
    assert grade("exists", text, modules=(("helpers", helper),))["score"] == 10


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("count = 0\n" + COUNTER.replace("    count = 0\n", "    global count\n"), "global count"),
        (
            COUNTER.replace("def word_counter", "def count")
            + (
                "def word_counter(matrix, word, "
                "known={}):\n    return known.setdefault(word, count(matrix, word))\n"
            ),
            "known={}",
        ),
    ],
)
def test_kept_state_is_shown_with_its_calls(grade, text, culprit):
    result = grade("word_counter", text)
    (finding,) = result["findings"]
    assert 7 <= result["score"] <= 9.5
    assert (finding["kind"], finding["line"]) == ("kept_state", line_of(text, culprit))
    assert finding["example"]["call"].count("word_counter(") == 2


def test_a_float_for_a_count_is_right_with_a_note(grade):
    result = grade("word_counter", COUNTER.replace("return count", "return count / 1"))
    assert (result["score"], kinds(result)) == (10, ["float_for_int"])


def test_a_board_left_changed_is_a_note(grade):
    text = (
        RIGHT.replace("def exists", "def f")
        + "def exists(b, w):\n    found = f(b, w)\n    b[0][0] = '#'\n    return found\n"
    )
    result = grade("exists", text)
    assert (result["score"], kinds(result)) == (10, ["changed_arguments"])


def test_none_for_false_is_a_wrong_type(grade):
    result = grade("exists", RIGHT.replace("in cells)", "in cells) or None"))
    assert (result["score"], kinds(result)) == (9.25, ["wrong_type"])


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("import absent as n\ndef exists(b, w):\n    return n.f(b, w)\n", None),
        ("def exists(b, w):\n    import absent\n", None),
        ("from absent import *\ndef exists(b, w):\n    return f(b, w)\n", None),
        (f"import absent\n{RIGHT}absent.plot()\n", 10),
        ("import absent\ndef exists(b, w):\n    return True\n", 0),
        ("def exists(b, w):\n    raise ValueError(\"No module named 'absent'\")\n", 0),
        ("def exists(b, w):\n    raise ModuleNotFoundError(\"No module named 'absent'\")\n", 0),
    ],
)
def test_only_a_library_that_is_needed_and_lacking_leaves_a_mark_pending(
    grade, monkeypatch, text, score
):
    monkeypatch.setattr(libraries, "KNOWN_LIBRARIES", frozenset({"absent"}))
    assert grade("exists", text)["score"] == score


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ('assert exists([["A"]], "B")', "stops with AssertionError"),
        ("print(unknown)", "NameError: name 'unknown' is not defined"),
        ("big = sum(n for n in range(10**9))\nprint(big)", "runs past the time limit"),
        ("for _ in range(10**7):\n    print('spam ' * 50)", "prints too much"),
        ("big = bytes(900 << 20)", "runs out of memory"),
    ],
)
def test_what_is_passed_over_is_named_in_a_note(grade, statement, words):
    result = grade(
        "exists", f"{statement}\n{RIGHT}" if "exists" not in statement else f"{RIGHT}{statement}\n"
    )
    (note,) = result["findings"]
    assert (result["score"], note["kind"], note["costs_points"]) == (10, "passed_over", False)
    assert words in note["message"]


BODY = COUNTER.partition("\n")[2]
ALL_STEPS = "STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]\n"
TWO_STEPS = "STEPS = [(0, 1), (1, 0)]\n"
OWN_TEST = 'print(word_counter([["a", "b"]], "ab"))\n'


@pytest.mark.parametrize(
    ("text", "is_right"),
    [
        (TWO_STEPS + BODY + OWN_TEST + ALL_STEPS + OWN_TEST, True),
        (ALL_STEPS + BODY + OWN_TEST + TWO_STEPS + OWN_TEST, False),
        (
            f"STEPS = 0\n{BODY}def main():\n    global STEPS\n    {ALL_STEPS}    {OWN_TEST}main()",
            True,
        ),
        (f"{BODY}if __name__ == '__main__':\n    name = input()\n    {ALL_STEPS}", True),
        (f"{ALL_STEPS}{BODY}{OWN_TEST}def word_counter(matrix, word):\n    return 1\n", False),
    ],
    ids=["mended", "broken", "set by main", "set under the guard", "defined again"],
)
def test_the_function_is_as_the_last_line_leaves_it(grade, text, is_right):
    assert (grade("word_counter", text)["score"] == 10) == is_right


@pytest.mark.parametrize(
    ("set_up", "words"),
    [
        ("STEPS = [(0, 1), (1, 0), (1, 1), (one, -1)]", "NameError: name 'one'"),
        ("STEPS = eval(input())", "asks for input"),
        ("STEPS = [(0, 1)]\nSTEPS.extend([(1, 0), (1, 1), (1, -1 // 0)])", "ZeroDivisionError"),
    ],
)
def test_what_the_function_fails_for_is_the_first_finding(grade, set_up, words):
    first, *others = grade("word_counter", f"{set_up}\n{BODY}")["findings"]
    assert (first["costs_points"], first["line"]) == (True, set_up.count("\n") + 1)
    assert words in first["message"] and "STEPS" in first["message"]
    assert not {"passed_over", "exception"} & {finding["kind"] for finding in others}


def test_a_built_in_that_a_later_line_takes_gives_a_provisional_score(grade):
    text = f"{COUNTER}{OWN_TEST}len = 3\n"
    result = grade("word_counter", text)
    assert (result["score"], result["provisional_score"]) == (0, 10)
    assert result["findings"][0]["line"] == line_of(text, "len = 3")


@pytest.mark.parametrize("where", ["a helper", "its own tests"])
def test_state_that_is_kept_elsewhere_is_still_kept_state(grade, where):
    keeping = "count = 0\n" + COUNTER.replace("    count = 0\n", "    global count\n")
    result = (
        grade("word_counter", "from helpers import word_counter\n", modules=(("helpers", keeping),))
        if where == "a helper"
        else grade("word_counter", keeping + OWN_TEST)
    )
    assert (result["score"], kinds(result)) == (9.25, ["kept_state"])


def test_tests_that_are_slow_but_within_their_limit_cost_nothing(tmp_path):
    cases = "".join(f"      - {{args: [{n}]}}\n" for n in range(100, 130))
    spec = DOUBLING["assignment.yaml"].replace("    random:", f"{cases}    random:")
    assignment = DOUBLING | {"assignment.yaml": f"limits: {{total_seconds: 0.5}}\n{spec}"}
    text = DOUBLING["reference/double.py"] + "print(sum(range(2_000_000)), open)\n"
    assert scores(graded_class(tmp_path, assignment, {"a/double.py": text})) == {"a": 10}


def test_notebooks(tmp_path):
    broken = RIGHT.replace("if not rest:", "if not rest")
    files = {
        "right/a.ipynb": notebook("!pip list\n%matplotlib inline", "%%time\n" + RIGHT, "exists(,"),
        "broken/a.ipynb": notebook("x = 1", broken),
        "cut-off/a.ipynb": notebook(RIGHT)[:-30],
    }
    write(tmp_path / "class", files)
    assert grader("grade", "class", "--assignment", "word-exists", cwd=tmp_path).returncode == 0
    results = {name: s["problems"][0] for name, s in students_in(tmp_path / "reports").items()}
    assert (results["right"]["score"], set(kinds(results["right"]))) == (10, {"notebook"})
    assert results["cut-off"]["status"] == "needs_review"
    line = results["broken"]["findings"][0]["line"]
    assert results["broken"]["cells"][line - 1] == [2, line_of(broken, "if not rest")]
    assert results["broken"]["provisional_score"] == 10


def test_a_function_under_another_name_has_a_provisional_score(exercise, grade):
    keys = "function: total\ncases: [{args: [[]]}, {args: [[1, 2]]}, {args: [[5]]}]"
    examine = exercise(keys, "def total(xs):\n    return sum(xs)\n")
    text = "def add_up(xs):\n    return xs[0] + add_up(xs[1:]) if xs else 0\n"
    result = examine(text)
    assert (result["score"], result["provisional_score"]) == (0, 10)
    assert (kinds(result), result["repair"]["lines"]) == (["missing_function"], [1, 2])
    assert examine(result["repair"]["source"])["score"] == 10
    assert examine("def other(xs):\n    return 'no'\n")["provisional_score"] is None
    boxed = grade("p2", script("p2", SEARCH.replace("findHorizontally", "search")))
    assert (boxed["score"], boxed["provisional_score"]) == (0, 10)
    another_problems = script("p3", SEARCH)
    assert grade("p3", another_problems)["provisional_score"] is None
