import copy
import json

import pytest
import report_samples as samples

from grader.report.disclosure import for_student
from grader.report.github import annotations, job_summary
from grader.report.junit import junit_xml
from grader.report.student_page import render_student_page
from grader.report.terminal import check_summary

LEVELS = ["score", "examples", "everything"]


def findings(student, feedback, index=0):
    return for_student(student, feedback)["problems"][index]["findings"]


def with_findings(*found):
    return samples.student(problems=[samples.problem(findings=list(found))])


@pytest.mark.parametrize("feedback", LEVELS)
def test_the_original_is_untouched_and_a_second_pass_changes_nothing(feedback):
    for student in samples.whole_class()["students"]:
        before = copy.deepcopy(student)
        told = for_student(student, feedback)
        assert student == before
        assert for_student(told, feedback) == told
        assert told["score"] == student["score"]
        assert told["adjustments"] == student["adjustments"]
        for ours, theirs in zip(told["problems"], student["problems"], strict=True):
            assert all(ours[key] == theirs[key] for key in ("score", "status", "rubric"))


def test_everything_drops_only_what_is_for_the_instructor():
    told = findings(with_findings(samples.finding()), "everything")
    assert told == [samples.finding(for_instructor=None)]


@pytest.mark.parametrize("kind", ["wrong_answer", "wrong_type", "a_new_kind"])
def test_examples_keeps_the_example_but_not_the_diagnosis(kind):
    [told] = findings(with_findings(samples.finding(kind=kind)), "examples")
    assert told["example"] == samples.example()
    assert [told[key] for key in ("mistake", "hint", "line", "replay")] == [None] * 4
    assert "edge" not in json.dumps(told)


def test_examples_keeps_the_line_of_a_crash_and_not_that_of_its_repair():
    frames = [{"function": "find", "line": 12}]
    crash = samples.finding(
        kind="exception", frames=frames, lines=[10, 11], gap="above", error="KeyError: 3"
    )
    [told] = findings(with_findings(crash), "examples")
    assert (told["line"], told["message"]) == (12, "Python stopped with KeyError: 3")
    assert not (told["lines"] or told["gap"])


def test_score_keeps_what_is_needed_to_hand_in():
    assert findings(samples.student(), "score", 1) == []
    [error] = findings(samples.student(), "score", 2)
    assert (error["kind"], error["line"]) == ("syntax_error", 9)
    [missing] = findings(samples.varied_student(), "score", 2)
    assert missing["message"] == "Hand in a file that defines the function."


OUTPUTS = {
    "page": lambda results: render_student_page(results, results["students"][0]),
    "terminal": lambda results: check_summary(results, results["students"][0], None),
    "junit": junit_xml,
    "annotations": lambda results: "\n".join(annotations(results, lambda *_: "p2.py")),
    "summary": job_summary,
}


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("feedback", LEVELS)
def test_every_output_that_a_student_can_see_obeys_the_level(output, feedback):
    repaired = samples.uncompiled() | {"findings": [samples.finding()]}
    text = OUTPUTS[output](
        samples.results([samples.student(problems=[repaired])], feedback=feedback)
    )
    assert "Add 1 to the bound" not in text
    for diagnosis in "Misses the far edge", "Work out the last column", "added a colon":
        assert (diagnosis in text) == (feedback == "everything")
    assert ("AC" in text) == (feedback != "score")
