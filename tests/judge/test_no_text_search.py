"""A word in a comment or in a string decides nothing."""

import pytest
from support import graded_class, scores

from grader.errors import UnusableError

PAY = "cases: [{stdin: 100}, {stdin: 250}]"


@pytest.mark.parametrize("words", ["# a 3% pay raise", "NOTE = 'raise TypeError'"])
def test_a_reference_that_always_crashes_is_refused(exercise, words):
    with pytest.raises(UnusableError, match="fails on every case"):
        exercise(PAY, f"{words}\nprint(input() * 1.03)")


def test_a_reference_that_raises_one_error_may_not_crash_with_another(exercise):
    with pytest.raises(UnusableError, match="with TypeError"):
        exercise(PAY, "s = input()\nif s == '100':\n    raise ValueError\nprint(s * 1.03)")


def test_naming_the_end_of_input_in_a_comment_costs_nobody_a_provisional_score(exercise):
    grade = exercise(PAY, "# never EOFError\nprint(input() * 2)")
    assert grade("while True:\n    print(input() * 2)")["provisional_score"] == 10


def test_a_students_file_is_kept_unless_a_case_has_that_very_name(tmp_path):
    case = "{argv: [mywords.txt], files: {mywords.txt: TEXT}}"
    cases = ", ".join(case.replace("TEXT", text) for text in ("a b", "b b c"))
    count = "import sys\nprint(len([w for w in open(sys.argv[1]).read().split() if w != %s]))"
    lab = {
        "assignment.yaml": f"format: 2\nproblems: [{{id: p, cases: [{cases}]}}]",
        "reference/p.py": count % "'a'",
    }
    files = {
        "data/p.py": count % "open('words.txt').read()",
        "data/words.txt": "a",
        "itself/p.py": "import pathlib\npathlib.Path(__file__).read_text()\n" + count % "'a'",
    }
    assert scores(graded_class(tmp_path, lab, files)) == {"data": 10, "itself": 10}


def test_a_comment_about_notebooks_supplies_no_names(exercise):
    grade = exercise(PAY, "print(input())")
    assert grade("# written in IPython\ndisplay(1)\nprint(input())")["score"] == 0
