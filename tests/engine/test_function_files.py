"""Function-only problems, as people hand them in."""

import json

import pytest
from grading import grader, kinds, line_of, reference, students_in, write

from grader.grading import examiner

RIGHT = reference("exists")
COUNTER = reference("word_counter")
AROUND = {
    "prints and a failing assert": 'print("hi")\n{}\nassert exists([["A"]], "B")\n',
    "a prompt first": 'name = input("Name? ")\nprint(name)\n{}',
    "a menu that never ends": '{}\nwhile True:\n    print(exists([["A"]], input()))\n',
    "an unguarded main": (
        "{}\ndef main():\n    print(exists([['A']], input()))\n    exit(1)\nmain()\n"
    ),
    "its name reused": '{}\nexists = exists([["A"]], "A")\n',
    "a builtin reused": '{}\nif __name__ == "__main__":\n    len = 3\n    any = len\n',
    "a slow experiment": "{}\nbig = sum(n for n in range(10**9))\nprint(big)\n",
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


def test_a_library_that_this_machine_lacks_leaves_the_mark_pending(grade, monkeypatch):
    monkeypatch.setattr(examiner, "_COMMON_LIBRARIES", ("not_installed",))
    result = grade("exists", "import not_installed as n\ndef exists(b, w):\n    return n.f(b, w)\n")
    assert (result["status"], result["score"]) == ("needs_review", None)


def notebook(*cells):
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": c} for c in cells]})


def test_notebooks(tmp_path):
    broken = RIGHT.replace("if not rest:", "if not rest")
    files = {
        "right/a.ipynb": notebook(
            "!pip list\n%matplotlib inline", "%%time\n" + RIGHT, "exists(,", "len = 1"
        ),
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
