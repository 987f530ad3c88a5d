"""similar.html, in headless Chromium."""

import re

import pytest
from similar_samples import DISGUISED, ORIGINAL, SHORT, compared, honest
from test_report_browser import browser, visit  # noqa: F401

from grader.similarity import page as similar_page
from grader.similarity.page import render_similar_page

HOSTILE = "</script><img src=x onerror=alert(1)>"
SIGNED = "# written by Ann Example on the bus\n"


@pytest.fixture(scope="module")
def markup(tmp_path_factory):
    programs = honest(6) | {f"short{number}": SHORT for number in range(3)}
    programs |= {
        "s1": SIGNED + ORIGINAL + f"print('{HOSTILE}')\n",
        "s2": SIGNED + DISGUISED,
        "s3": ORIGINAL.replace("trail", "way"),
        "s4": ORIGINAL * 100,
    }
    names = {"s1": "Ann Example", "s2": "Bo Sample", "s3": HOSTILE, "s4": "Cy Large"}
    details = {key: {"name": name} for key, name in names.items()}
    comparison = compared(tmp_path_factory.mktemp("class"), programs, **details)
    return render_similar_page(comparison, HOSTILE)


def unfolded(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    return page


def test_what_the_page_says_on_a_phone(markup, visit):  # noqa: F811
    page = unfolded(visit(markup, viewport={"width": 360, "height": 700}))
    text = page.inner_text("main")
    assert "Likeness is not proof" in text
    assert page.locator(".group").count() == 1
    assert page.locator(".group .pair").count() == 3
    assert "This pair is number 1 of 66 pairs" in text
    assert "Both have the uncommon comment “written by Ann Example on the bus”." in text
    assert "0.00" not in page.locator(".score").all_inner_texts()
    assert re.search(r"3\s+answers to p1 are the same", page.inner_text("#common"))
    assert "Cy Large, p1 (p1.py): it has more than 60,000 characters." in text
    assert HOSTILE in page.inner_text("h1")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_names_are_hidden_in_comments_too_and_come_back(markup, visit):  # noqa: F811
    page = unfolded(visit(markup))
    before = page.inner_text("main")
    page.get_by_label("Hide names").press("Space")
    hidden = page.inner_text("main")
    assert re.findall(r"Ann|Example|Sample|Large|honest\d|short\d|p1\.py", hidden) == []
    assert "Group 1: Student A, Student B and Student C" in hidden
    page.get_by_label("Hide names").press("Space")
    assert page.inner_text("main") == before


def test_a_run_together_name_stays_hidden_after_a_reload_and_in_print(tmp_path, visit):  # noqa: F811
    signed = "# Student One (A00100000, s1@example.edu)\n"
    programs = honest(6) | {"s1": signed + ORIGINAL, "s2": signed + DISGUISED}
    page = visit(render_similar_page(compared(tmp_path, programs, s1={"name": "onestudent"}), "T"))
    assert signed.strip() in page.inner_text("main")
    page.get_by_label("Hide names").check()
    page.reload()
    for media in "screen", "print":
        page.emulate_media(media=media)
        text = unfolded(page).inner_text("main")
        assert "# [name] [name] ([name], [name])" in text
        assert re.findall(r"onestudent|One\b|A001|example.edu", text) == []


def test_the_keyboard_goes_from_a_part_to_its_match(markup, visit):  # noqa: F811
    page = unfolded(visit(markup))
    pair = page.locator(".pair", has_text="Bo Sample").first
    ours, theirs = (pair.locator(".listing").nth(side) for side in (0, 1))
    ours.focus()
    page.keyboard.press("Tab")
    part = ours.locator(":focus").inner_text()
    page.keyboard.press("Enter")
    assert theirs.locator(":focus").inner_text() == part
    assert "% 100" in "".join(ours.locator(".current").all_inner_texts())
    assert "% 100" in "".join(theirs.locator(".current").all_inner_texts())


def test_a_printed_pair_names_nobody_else(markup, visit):  # noqa: F811
    page = unfolded(visit(markup))
    page.evaluate("window.print = () => {}; 0")
    pair = page.locator(".pair", has=page.get_by_role("link", name="Bo Sample")).first
    pair.get_by_text("Print this pair").press("Enter")
    page.emulate_media(media="print")
    sheet = page.inner_text("main")
    assert "Likeness is not proof" in sheet
    assert "def nearby" in sheet
    assert re.findall(r"Large|honest\d|short\d|Group", sheet) == []
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert "Cy Large" in page.inner_text("main")


def test_with_too_many_pairs_to_show_every_group_is_still_there(tmp_path, monkeypatch):
    monkeypatch.setattr(similar_page, "MOST_PAIRS", 3)
    programs = honest() | {"a": ORIGINAL, "b": ORIGINAL, "c": ORIGINAL, "d": honest()["honest0"]}
    page = render_similar_page(compared(tmp_path, programs), "Title")
    assert page.count("· Worth a look") == 3
    assert "Group 2:" in page
    assert "similar.json lists 1 more flagged pair in this group" in page


@pytest.mark.parametrize("programs", [{}, {"alone": ORIGINAL}, {"a": "", "b": "# nothing"}])
def test_a_class_with_nothing_to_compare(tmp_path, programs):
    assert "No pair is flagged" in render_similar_page(compared(tmp_path, programs), "Title")
