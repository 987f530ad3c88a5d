"""What the class page and junit.xml say of marks that a person has decided, or has yet to."""

import re
from xml.etree import ElementTree

import pytest
import report_samples as samples

from grader.marks.reading import read_overrides
from grader.marks.settling import settle
from grader.report.class_page import render_class_page
from grader.report.junit import junit_xml
from grader.store.pages import write_class_page

STYLE = {"id": "style", "title": "Style", "score": 0, "max_score": 2, "passed": 0, "total": 0}


@pytest.fixture
def settled(tmp_path):
    def settled(problems, *rows):
        path = tmp_path / "overrides.csv"
        path.write_text("\n".join(["action,student,problem,value,comment", *rows]))
        return samples.results(
            settle([samples.student(problems=problems)], read_overrides(path)).students
        )

    return settled


def row_of(results):
    row = render_class_page(results).partition("<tbody>")[2].partition("</tbody>")[0]
    return " ".join(re.sub("<[^>]*>", " ", row).split())


def with_style(problem):
    return problem | {
        "max_score": 12,
        "rubric": [*problem["rubric"], STYLE | {"manual": True, "marked": False, "how": ""}],
    }


@pytest.mark.parametrize("decision", ["set,s001,p2,7,", "set,s001,,17,"])
def test_a_row_does_not_say_pending_once_the_mark_is_set(settled, decision):
    problems = [samples.passed(), samples.unrun("p2", "needs_review", "Two files differ.")]
    assert re.search("pending.*Which file", row_of(settled(problems)))
    row = row_of(settled(problems, decision))
    assert row.startswith("Student One s001 17 10")
    assert not re.search("pending|Which file", row)


def test_a_row_says_when_its_mark_is_provisional(settled):
    assert "0 provisional" in row_of(settled([samples.uncompiled()]))
    assert " provisional" not in row_of(settled([samples.uncompiled()], "accept,s001,p3,,"))


def test_automatic_marks_show_while_an_item_waits_to_be_marked_by_hand(settled):
    results = settled([with_style(samples.passed()), with_style(samples.problem())])
    assert "pending 16 automatic pending 10 automatic pending 6 automatic" in row_of(results)
    page = render_class_page(results)
    assert all(text in page for text in ("To mark by hand", "grader review", "hand<dd>16"))
    root = ElementTree.fromstring(junit_xml(results).encode())
    assert [[child.tag for child in case] for case in root.iter("testcase")] == [[], ["failure"]]
    assert root.find(".//property[@name='automatic_score']").get("value") == "16"


def test_the_similarity_report_is_linked_once_it_exists(tmp_path):
    def mentions():
        write_class_page(samples.results(), tmp_path)
        page = (tmp_path / "index.html").read_text()
        return 'href="similar.html"' in page, "grader similar" in page

    assert mentions() == (False, True)
    (tmp_path / "similar.html").touch()
    assert mentions() == (True, False)


def test_every_junit_element_that_readers_time_has_a_number():
    root = ElementTree.fromstring(junit_xml(samples.whole_class()).encode())
    timed = [root, *root.iter("testsuite"), *root.iter("testcase")]
    assert [float(element.get("time")) for element in timed] == [0] * 21
