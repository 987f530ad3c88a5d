"""grades.csv, junit.xml and what GitHub is given."""

import csv
import io
import re
from xml.etree import ElementTree

import report_samples as samples

from grader.report.github import annotations, job_summary
from grader.report.grades_csv import grades_csv
from grader.report.junit import junit_xml


def rows(results):
    return list(csv.DictReader(io.StringIO(grades_csv(results).decode("utf-8-sig"), newline="")))


def path_of(student, problem):
    return problem["file"] and f"{student['id']}/{problem['file']}"


def test_the_csv_has_a_mark_for_excel_and_leaves_pending_blank():
    assert grades_csv(samples.whole_class()).startswith(b"\xef\xbb\xbf")
    _, two, _, four, five = rows(samples.whole_class())
    assert (two["name"], two["score"], two["automatic_score"]) == ("Étudiant Deux", "12.5", "12")
    assert two["p3"] == "0"
    assert (four["p1"], four["score"], four["status"]) == ("", "", "needs_review")
    assert (five["p1"], five["p3"], five["score"], five["status"]) == ("10", "", "", "grader_error")


def test_a_name_is_never_a_formula():
    names = ["=1+1", " @x", "-2", "＝1", 'a";=1', samples.HOSTILE]
    found = rows(samples.results(samples.student(name, name) for name in names))
    assert [row["name"][:2] for row in found] == ["'=", "'@", "'-", "'＝", 'a"', "'="]
    assert [row["id"][0] for row in found] == ["'", "'", "'", "'", "a", "'"]
    assert {row["score"] for row in found} == {"16"}


def test_junit_has_a_case_for_each_student_and_problem():
    root = ElementTree.fromstring(junit_xml(samples.whole_class()).encode())
    outcomes = {
        (case.get("classname"), case.get("name")): [child.tag for child in case]
        for case in root.iter("testcase")
    }
    assert len(outcomes) == 15
    assert outcomes["s001", "p1"] == []
    assert outcomes["s001", "p2"] == outcomes["s002", "p3"] == ["failure"]
    assert outcomes["s004", "p1"] == ["skipped"]
    assert outcomes["s005", "p3"] == ["error"]
    counts = [root.get(name) for name in ("tests", "failures", "errors", "skipped")]
    assert counts == ["15", "5", "1", "3"]


def test_junit_is_valid_whatever_a_student_prints():
    root = ElementTree.fromstring(junit_xml(samples.hostile_class()).encode())
    text = root.find(".//failure").text
    assert samples.MARKUP in text
    assert r"\x1b[31m\x00" in text


def test_annotations_point_at_the_line_except_in_a_notebook():
    commands = annotations(samples.whole_class(), path_of)
    assert commands[0].startswith("::error file=s001/p2.py,line=10,title=Student One%2C p2%3A Miss")
    assert commands[2].startswith("::error file=s002/work.ipynb,title=")
    assert "cell 4, line 1" in commands[2]
    assert commands[4].startswith("::error title=")
    assert [command.split()[0] for command in commands[5:]] == ["::warning"] * 4


def test_annotations_keep_within_the_limits():
    commands = annotations(samples.large_class(100), path_of)
    levels = [re.match(r"::(\w+)", command)[1] for command in commands]
    assert levels == ["error"] * 10 + ["warning"] * 10 + ["notice"]
    assert "160 more problems" in commands[-1]


def test_an_annotation_is_one_command_whatever_it_quotes():
    for command in annotations(
        samples.hostile_class(samples.HOSTILE + "%0Aé,line=1" * 99), path_of
    ):
        assert command.isprintable()
        assert "##[" not in command
        _, head, message = command.split("::", 2)
        assert re.fullmatch(r"\w+ (file=[^,:]+,)?(line=\d+,)?title=[^,:]+", head)
        assert len(message.encode()) <= 4096
        assert "%0Aé" not in message


def test_the_summary_holds_students_text_only_as_code():
    text = job_summary(samples.hostile_class())
    assert "onerror" in text
    assert all(line.isprintable() for line in text.split("\n"))
    prose = re.sub(r"^    .*$|`[^`\n]+`", "", text, flags=re.MULTILINE)
    assert not set(prose) & set("<>[]`&\\")
    assert {line.count("|") for line in text.split("\n") if line.startswith("|")} == {6}


def test_the_summary_of_a_huge_class_fits():
    student = samples.student(name="é" * 500, problems=[samples.passed()])
    text = job_summary(samples.results([student] * 5000))
    assert len(text.encode()) < 1024 * 1024
    assert text.endswith("See the reports.\n")
