"""A pair of pictures in an example, and a problem's own picture."""

import base64
import re

import pytest
import report_samples as samples

from grader.report.masking import ClassNames
from grader.report.student_page import render_student_page
from grader.report.terminal import problem_text
from grader.review.anonymity import anonymous, mask_for

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text fill="#000000">by Wilhelmina</text></svg>'


def drawn(*images):
    example = samples.example(expected="A square.", actual="A triangle.", images=list(images[:2]))
    return samples.problem(findings=[samples.finding(example=example)], images=list(images[2:]))


def image(content=SVG, format="svg", alt="A drawing"):
    return {"format": format, "content": content, "alt": alt}


def test_pictures_are_inline_and_whatever_they_hold_stays_in_them():
    large = SVG + " " * 5000
    hostile = image(samples.MARKUP, "png", samples.HOSTILE)
    problem = drawn(image(large), hostile, image(samples.HOSTILE))
    page = render_student_page(samples.results(), samples.student(problems=[problem]))
    shown = re.findall(r'<img class="drawn" src="data:image/([^"]*)" alt="([^"<>]+)">', page)
    assert len(shown) == 3
    assert base64.b64decode(shown[0][0].removeprefix("svg+xml;base64,")).decode() == large
    assert "<img src=x" not in page


def test_a_terminal_has_only_the_words():
    text = problem_text(drawn(image(), image()))
    assert "Expected: A square.\nYours:    A triangle." in text
    assert "svg" not in text


def test_hiding_names_hides_a_signature_and_leaves_the_picture_whole():
    student = samples.student(name="Wilhelmina One", problems=[drawn(image(), image(), image())])
    hidden = anonymous(student, "Student 1", mask_for(student, ClassNames([])))
    assert hidden["problems"][0]["images"] == [image(SVG.replace("Wilhelmina", "[name]"))]


@pytest.mark.parametrize(
    ("source", "is_hidden"),
    [("plt.title('By Wilhelmina')", True), ("# Wilhelmina\nplt.title('Rain')", False)],
)
def test_hiding_names_hides_a_chart_that_may_be_signed(source, is_hidden):
    problem = drawn(*[image("cG5n", "png")] * 3) | {"source": source}
    student = samples.student(name="Wilhelmina One", problems=[problem])
    hidden = anonymous(student, "Student 1", mask_for(student, ClassNames([])))
    assert ("cG5n" not in str(hidden)) == is_hidden
