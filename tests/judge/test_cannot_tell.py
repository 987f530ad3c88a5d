"""A comparison that cannot be made is neither a pass nor a zero."""

import pytest

from grader.errors import UnusableError

KEYS = "function: f\nsame: rules.py:same\ncases: [{args: [2]}, {args: [3]}]"
RIGHT = "def f(n):\n    return 2 * n"


def hook(expression):
    return {"rules.py": f"def same(expected, actual):\n    return {expression}"}


def test_a_hook_that_fails_on_the_references_own_answers_is_refused(exercise):
    with pytest.raises(UnusableError, match=r"rules\.py:2: failed on the reference's own"):
        exercise(KEYS, RIGHT, hook("expected == actual or expected.sorted() == actual.sorted()"))


def test_a_hook_that_fails_on_one_students_answer_leaves_that_mark_pending(exercise):
    grade = exercise(KEYS, RIGHT, hook("abs(expected / actual - 1) < 0.01"))
    result = grade("def f(n):\n    return 0")
    assert (result["status"], result["score"]) == ("needs_review", None)
    assert "ZeroDivisionError" in result["findings"][0]["for_instructor"]
    assert grade("def f(n):\n    return 'four'")["score"] == 0
    assert grade("def f(n):\n    return 2.001 * n")["score"] == 10
