"""A rubric item that a person marks costs no automatic mark on a platform."""

from support import write

from grader.ci.classroom50 import platform_scores
from grader.ci.gradescope import gradescope_results
from grader.grading.grade import Settings, grade
from grader.intake.upload import read_upload
from grader.kinds.loading import load_assignment
from grader.run.policy import Sandbox

DOUBLE = "def double(n):\n    return 2 * n\n"
YAML = """\
format: 2
title: Doubling
problems:
  - id: double
    function: double
    points: 10
    cases: [{args: [1]}, {args: [2]}, {args: [5]}]
    rubric:
      - {id: works, title: Works, points: 4}
      - {id: style, title: Style, points: 1, checks: manual}
"""


def test_the_automatic_points_are_reported_out_of_the_automatic_maximum(tmp_path):
    files = {"a/assignment.yaml": YAML, "a/reference/double.py": DOUBLE, "work/double.py": DOUBLE}
    write(tmp_path, files)
    assignment = load_assignment(str(tmp_path / "a"))
    submission = read_upload(tmp_path / "work", assignment.suite.wanted)
    results, _ = grade(assignment, [submission], Settings(Sandbox(False)))

    told = gradescope_results(results)
    (test,) = told["tests"]
    assert (told["score"], test["max_score"], test["status"]) == (8, 8, "passed")
    assert "marked by hand" in test["output"]

    told = platform_scores(results["students"][0])
    assert (told["score"], told["max-score"], told["tests"][0]["passed"]) == (800, 800, True)
