"""A rubric item that a person marks costs no automatic mark on a platform."""

import pytest
import report_samples as samples

from grader.ci.classroom50 import platform_scores
from grader.ci.gradescope import gradescope_results

STYLE = {"id": "style", "title": "Style", "score": 0, "max_score": 2, "passed": 0, "total": 0}


@pytest.mark.parametrize("total", [16, None])
@pytest.mark.parametrize("problem_changes", [{}, {"score": None}])
def test_the_automatic_points_are_reported_out_of_the_automatic_maximum(total, problem_changes):
    problems = [
        each | {"max_score": 12, "rubric": [*each["rubric"], STYLE | {"manual": True}]}
        for each in (samples.passed(), samples.problem())
    ]
    student = samples.student(problems=[p | problem_changes for p in problems], score=total)

    told = gradescope_results(samples.results([student]))
    assert [(test["score"], test["max_score"], test["status"]) for test in told["tests"]] == [
        (10, 10, "passed"),
        (6, 10, "failed"),
    ]
    assert (told["score"], told["extra_data"]["pending"]) == (16, True)
    assert "up to 4 more" in told["output"] and "left out" not in told["output"]

    told = platform_scores(student)
    assert (told["score"], told["max-score"]) == (1600, 2000)
    assert [test["passed"] for test in told["tests"]] == [True, False]
