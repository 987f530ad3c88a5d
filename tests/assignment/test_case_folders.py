"""Cases from a folder of NAME.in files, and a case's weight."""

import pytest

from grader.authoring.verify import Verifier
from grader.errors import UnusableError

DOUBLE = "print(2 * int(input()))\n"
DATA = {
    "data/sample/1.in": "2\r\n",
    "data/sample/1.ans": "4\r\n",
    "data/sample/2.IN": "3",
    "data/sample/2.out": "7\n",
    "data/secret/1.in": "731\n",
    "data/README": "Notes",
}


def test_each_file_is_a_case_and_its_answer_checks_the_reference(exercise):
    grade = exercise("cases: data\nscoring: per-case\npoints: 3", DOUBLE, DATA)
    (problem,), (spec,) = grade.assignment.suite.problems, grade.assignment.spec.problems
    assert [(case.name, case.setting.stdin, case.hidden) for case in problem.named] == [
        ("sample/1", "2\n", False),
        ("sample/2", "3\n", False),
        ("secret/1", "731\n", True),
    ]
    result = grade("print(int(input()) ** 2)")
    assert result["score"] == 1
    assert "731" not in str(result)
    (wrong,) = Verifier(grade.assignment, spec, problem).worked_examples().weaknesses
    assert '2.IN:1: "sample/2"' in wrong


def test_a_case_counts_as_its_weight(exercise):
    cases = "cases: [{stdin: 2, weight: 0.5}, {stdin: 3}, {stdin: 4, weight: 3.5}]"
    result = exercise(f"{cases}\nscoring: per-case", DOUBLE)("print(int(input()) ** 2)")
    assert result["score"] == 1
    assert result["rubric"][0]["how"].startswith("1 of 3 checks passed. Each has its own weight")


@pytest.mark.parametrize(
    ("keys", "files", "said"),
    [
        ("cases: data", {"data/1.txt": "1"}, "no NAME.in file"),
        ("cases: data", {"data/1.in": "1", "data/2.out": "4"}, "data/2.out has no 2.in"),
        ("cases: ..", {}, "not a folder inside"),
        ("cases: data\nsupplied: data", DATA, "must not get data/secret/1.in"),
        ("cases: [{stdin: 2, weight: 2}]", {}, "only under"),
        ("cases: [{stdin: 2, weight: 0}]\nscoring: per-case", {}, "above 0"),
    ],
)
def test_mistakes_are_named(exercise, keys, files, said):
    with pytest.raises(UnusableError, match=said):
        exercise(keys, DOUBLE, files)
