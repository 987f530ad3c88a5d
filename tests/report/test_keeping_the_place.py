"""Back, Reload and Print, on the pages for staff, opened from disk."""

import pytest
import report_samples as samples
from similar_samples import DISGUISED, ORIGINAL, compared, honest
from support import DATA, write
from test_report_browser import browser, visit  # noqa: F401

from grader.course.publishing import render_term_page
from grader.course.reading import read_course
from grader.course.summaries import summary_of
from grader.course.term import term_of
from grader.report.class_page import render_class_page
from grader.similarity.page import render_similar_page

# What is open, chosen and focused, how far each box is scrolled, and where the focus is on screen.
PLACE = """async () => {
  for (let frame = 0; frame < 7; frame++) await new Promise(requestAnimationFrame);
  const all = (selector, read) => Array.from(document.querySelectorAll(selector), read);
  return {
    open: all("details", (each) => each.open),
    choices: all("input, select, [aria-sort]", (each) => each.value ?? each.outerHTML),
    across: all("details[open] .listing", (each) => each.scrollLeft),
    focus: document.activeElement.getAttribute("href"),
    top: document.activeElement.getBoundingClientRect().top,
  };
}"""


def term_page(folder):
    summary = summary_of(samples.large_class(80) | {"warnings": ["A warning."]})
    return render_term_page(term_of(read_course(DATA / "course_1"), {"lab1": summary}, []))


def similar_page(folder):
    return render_similar_page(
        compared(folder, honest() | {"a": ORIGINAL, "b": DISGUISED, "c": ORIGINAL}), "Lab"
    )


PAGES = {
    "class": lambda folder: render_class_page(samples.large_class(80)),
    "term": term_page,
    "similar": similar_page,
}


@pytest.mark.parametrize(
    ("name", "width"), [("class", 360), ("class", 900), ("term", 360), ("similar", 360)]
)
def test_back_reload_and_print_keep_the_place(browser, tmp_path, name, width):  # noqa: F811
    write(tmp_path, {"page.html": PAGES[name](tmp_path)})
    with browser.new_page(viewport={"width": width, "height": 700}) as page:
        page.goto((tmp_path / "page.html").as_uri())
        for summary in page.locator("summary:visible").all()[:2]:
            summary.press("Enter")
        if name == "similar":
            page.locator(".listing:visible").first.evaluate("each => each.scrollLeft = 40")
            link = page.locator(".label a:visible").last
        else:
            for _ in range(2):
                page.get_by_role("button", name="Student").press("Enter")
            page.get_by_role("searchbox").fill("student")
            for number in (45, 55, 65):  # Rows take their true heights as they come into view.
                link = page.locator("#students tbody tr").nth(number).locator("a").first
                link.evaluate("each => each.scrollIntoView({block: 'center'})")
                page.evaluate(PLACE)
        write(tmp_path, {link.get_attribute("href"): "A student's page"})
        link.focus()
        before = page.evaluate(PLACE)
        assert before["focus"] and 0 < before["top"] < 700 and any(before["open"])
        link.press("Enter")
        page.wait_for_url("**/students/*")
        for step in page.go_back, page.reload, lambda: page.pdf(page_ranges="1"):
            step()
            assert page.evaluate(PLACE) == before | {"top": pytest.approx(before["top"], abs=3)}


def test_a_phone_cuts_no_mark(visit, tmp_path):  # noqa: F811
    for markup in render_class_page(samples.whole_class()), term_page(tmp_path):
        page = visit(markup, viewport={"width": 412, "height": 700})
        edges = "cells => cells.map((each) => each.getBoundingClientRect().right)"
        assert max(page.locator("#students td.number").evaluate_all(edges)) < 400
