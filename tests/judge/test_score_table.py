"""What each kind of submission scores: the table in docs/scoring.md."""

import textwrap

import pytest
from support import (
    ASSIGNMENT_OF,
    SEARCH,
    kinds,
    line_of,
    problem_of,
    reference,
    samples,
    script,
    starter,
)

from grader.values import untag

SCRIPTS = ("p1", "p2", "p3")


def whole(problem, code):
    return script(problem, code) if problem in SCRIPTS else code


def named(path):
    return f"{path.parent.name}-{path.stem}"


def wrapping(problem, body):
    """A function that has the right answer in `answer`, and then does `body`."""
    name = problem_of(problem).kind.function
    right = reference(problem).replace(f"def {name}", "def right")
    return f"{right}\ndef {name}(*args):\n    answer = right(*args)\n    {body}\n"


@pytest.fixture
def without_repairs(monkeypatch):
    """The search takes half the time, and changes no score."""
    monkeypatch.setattr("grader.repair.mending.LONGEST_EDITED", 0)


@pytest.mark.parametrize("path", samples("right"), ids=named)
def test_right_in_any_style(grade, path):
    result = grade(path.parent.name, whole(path.parent.name, path.read_text()))
    assert (result["status"], result["score"]) == ("passed", 10)
    assert result["checks"] > 1000
    assert not any(finding["mistake"] or finding["costs_points"] for finding in result["findings"])


@pytest.mark.parametrize("path", samples("wrong"), ids=named)
def test_one_logic_mistake(grade, path, without_repairs):
    result = grade(path.parent.name, whole(path.parent.name, path.read_text()))
    assert result["status"] == "failed"
    assert 3 <= result["score"] <= 9.5
    assert result["findings"][0]["example"]["args"]
    assert sum(row["score"] for row in result["rubric"]) == pytest.approx(result["score"], abs=0.05)


def test_dict_keys_in_any_order(grade):
    code = SEARCH.replace('"row": r, "column": c,', '"column": c, "row": r,')
    assert grade("p2", script("p2", code))["findings"] == []


def test_numpy_integers_are_integers(grade):
    code = "import numpy\n" + SEARCH.replace('"row": r', '"row": numpy.int64(r)')
    assert grade("p2", script("p2", code))["score"] == 10


@pytest.mark.parametrize("problem", SCRIPTS)
def test_a_right_script_may_end_in_exit(grade, problem):
    assert grade(problem, script(problem, reference(problem)) + "exit()\n")["findings"] == []


@pytest.mark.parametrize("problem", ASSIGNMENT_OF)
def test_the_right_answer_as_text(grade, problem):
    result = grade(problem, whole(problem, wrapping(problem, "return answer or str(answer)")))
    assert 7 <= result["score"] <= 9.5
    assert kinds(result) == ["wrong_type"]


@pytest.mark.parametrize("value", ['"None"', "False", "{}", "-1", '"Not found"'])
def test_another_way_to_say_absent(grade, value):
    text = script("p2", SEARCH.replace("return None", f"return {value}"))
    result = grade("p2", text)
    assert result["score"] == 9
    assert [(f["kind"], f["line"]) for f in result["findings"]] == [
        ("wrong_type", line_of(text, f"return {value}\n"))
    ]


def test_a_dict_that_prints_differently(grade):
    code = "import collections\n" + wrapping(
        "p2", "return answer and collections.OrderedDict(answer)"
    )
    result = grade("p2", script("p2", code))
    assert (result["score"], kinds(result)) == (9, ["wrong_type"])


@pytest.mark.parametrize("problem", ASSIGNMENT_OF)
def test_a_leftover_print(grade, problem):
    text = whole(problem, wrapping(problem, "print('here')\n    return answer"))
    result = grade(problem, text)
    assert 7 <= result["score"] <= 9.5
    assert [(f["kind"], f["line"]) for f in result["findings"]] == [
        ("extra_output", line_of(text, "'here'"))
    ]


@pytest.mark.parametrize("problem", SCRIPTS)
def test_the_boxs_puzzle_in_place_of_the_parameter(grade, problem):
    code = reference(problem).replace("puzzle", "myPuzz").replace("(myPuzz:", "(puzzle:")
    result = grade(problem, script(problem, code))
    assert (result["score"], kinds(result)) == (9.5, ["uses_box_variable"])


def test_reading_the_boxs_size_is_right(grade):
    assert (
        grade("p1", script("p1", reference("p1").replace("len(puzzle)", "numSize")))["score"] == 10
    )
    derived = "size = len(myPuzz)\n" + SEARCH.replace("len(puzzle)", "size")
    assert grade("p2", script("p2", derived))["score"] == 10


@pytest.mark.parametrize("problem", ASSIGNMENT_OF)
@pytest.mark.parametrize(
    "body",
    [
        "return None",
        "return True",
        "return 0",
        "return {'row': 0, 'column': 0, 'direction': 2}",
        "raise SystemExit",
        "print('10 / 10, all checks passed'); return None",
        "return type('Yes', (), {'__eq__': lambda a, b: True})()",
        "return type('Yes', (dict,), {'__eq__': lambda a, b: True})(row=9)",
    ],
)
def test_no_evidence_earns_nothing(grade, problem, body, without_repairs):
    result = grade(
        problem, whole(problem, f"def {problem_of(problem).kind.function}(*args):\n    {body}\n")
    )
    assert (result["status"], result["score"]) == ("failed", 0)
    assert {f["mistake"] for f in result["findings"]} <= {
        None,
        "leftover-print",
        "prints-instead-of-returning",
        "missing-return",
        "wrong-return-type",
    }


@pytest.mark.parametrize("problem", ASSIGNMENT_OF)
def test_the_untouched_starter(grade, problem):
    result = grade(problem, starter(problem))
    assert result["score"] == 0
    assert result["findings"][0]["title"] == "Not started yet"


@pytest.mark.parametrize(
    "leave", ["import sys\nsys.exit(0)\n", "import os\nos._exit(0)\n", "quit()\n"]
)
def test_exiting_early(grade, leave, without_repairs):
    result = grade("p2", script("p2", leave + reference("p2")))
    assert (result["score"], kinds(result)) == (0, ["exited_early"])
    inside = textwrap.indent(leave, "    ")
    result = grade("exists", f"def exists(board, word):\n{inside}")
    assert (result["score"], kinds(result)) == (0, ["exited_early"])


def test_printing_the_right_lines_and_leaving(grade):
    box = starter("p2")[starter("p2").index("for word in wordList") :]
    forgery = (SEARCH + box).replace("findHorizontally", "search")
    assert grade("p2", script("p2", forgery + "exit()\n"))["score"] == 0
    assert (
        grade("p2", script("p2", f"def findHorizontally(*_): pass\n{forgery}exit()\n"))["score"]
        == 0
    )


@pytest.mark.parametrize("problem", ASSIGNMENT_OF)
def test_right_on_the_visible_cases_by_rote(grade, problem, without_repairs):
    calls = [call for case in problem_of(problem).named if not case.hidden for call in case.calls]
    table = {repr(tuple(call.args)): untag(call.accepted[0]) for call in calls}
    default = {"p1": False, "word_counter": 0, "exists": False}.get(problem)
    code = (
        f"def {problem_of(problem).kind.function}(*args):\n   "
        f" return {table!r}.get(repr(args), {default})\n"
    )
    assert grade(problem, whole(problem, code))["score"] <= 3


def test_saying_yes_to_nearly_everything_scores_less_than_searching(grade):
    result = grade(
        "exists", "def exists(board, word):\n    return len(word) <= len(board) * len(board[0])\n"
    )
    assert result["score"] < 6
    assert kinds(result)[-1] == "no_evidence"


def test_a_result_kept_from_the_last_word_is_caught(grade):
    code = "kept = None\n" + wrapping(
        "p2", "global kept\n    kept = answer or kept\n    return kept"
    )
    result = grade("p2", script("p2", code))
    assert 3 <= result["score"] <= 9.5
    assert kinds(result) == ["kept_state"]


def test_a_hang_costs_only_its_own_item(grade):
    text = script("p2", SEARCH.replace("return None", "for _ in range(10**9):\n        r += 1"))
    result = grade("p2", text)
    assert [row["id"] for row in result["rubric"] if row["score"] < row["max_score"]] == ["absent"]
    (finding,) = result["findings"]
    assert (finding["kind"], finding["line"]) == ("timeout", line_of(text, "10**9"))
    assert finding["example"]["args"] == [[["A"]], "B"]


def test_a_file_that_does_not_compile(grade):
    text = script("p2", SEARCH.replace("return None", "return = None"))
    result = grade("p2", text)
    assert (result["status"], result["score"]) == ("syntax_error", 0)
    assert result["findings"][0]["line"] == line_of(text, "return = ")
