"""The pages in headless Chromium."""

import re
import shutil

import pytest
import report_samples as samples

from grader.report.class_page import render_class_page
from grader.report.student_page import render_student_page


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (executable := next(found, None)):
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=executable)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens markup as a file. An error, a dialog or any other request fails the test."""
    complaints, pages = [], []

    def open_page(markup, **options):
        path = tmp_path / f"{len(pages)}.html"
        path.write_text(markup, encoding="utf-8")
        page = browser.new_page(**options)
        pages.append(page)
        for event in "pageerror", "console", "dialog":
            page.on(event, complaints.append)
        page.on("request", lambda sent: sent.url == path.as_uri() or complaints.append(sent))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert complaints == []


def student_page(*problems):
    return render_student_page(samples.results(), samples.student(problems=list(problems)))


def opened_replay(visit, problem):
    page = visit(student_page(problem))
    page.get_by_text("Step through it").click()
    return page


def state(page):
    rows = page.locator(".state .values tr").all_inner_texts()
    return page.inner_text(".current b"), dict(row.split("\t") for row in rows)


def test_the_keys_the_slider_and_the_buttons_step_through_a_run(visit):
    page = opened_replay(visit, samples.problem())
    page.keyboard.press("ArrowLeft")
    assert state(page) == ("9", {"puzzle": repr(samples.GRID), "word": "'AC'"})
    page.keyboard.press("ArrowRight")
    assert (state(page)[0], page.inner_text(".changed")) == ("10", "row\t0")
    slider = page.get_by_role("slider")
    slider.fill("7")
    assert (state(page)[0], state(page)[1]["letters"]) == ("12", "'BA'")
    slider.press("ArrowLeft")
    assert page.inner_text(".position") == "Step 7 of 13: about to run line 11, in find."
    page.get_by_label("Next step").click()
    assert slider.input_value() == "7"
    slider.press("End")
    assert page.inner_text(".position") == "The run ends here."


def test_the_replay_follows_the_grid(visit):
    grids = [[["A", "B"]], None, [["X", "B"]]]
    steps = [samples.step(9, {}, grid=grid) for grid in grids]
    finding = samples.finding(replay=samples.replay(steps=steps, grid_at_end=[["X", "Y"]]))
    page = opened_replay(visit, samples.problem(findings=[finding]))
    for cells, changed in ("AB", ""), ("AB", ""), ("XB", "X"), ("XY", "Y"):
        assert page.locator(".state .grid td").all_inner_texts() == list(cells)
        assert page.locator(".state .marked").all_inner_texts() == list(changed)
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize(
    ("cut_short", "told"), [(False, "find returns None"), (True, "The recording stops here")]
)
def test_a_long_replay_leaves_out_its_middle_and_says_how_it_ends(visit, cut_short, told):
    replay = samples.replay(repeats=100, ending="find returns None", cut_short=cut_short)
    page = opened_replay(visit, samples.problem(findings=[samples.finding(replay=replay)]))
    page.get_by_role("slider").fill("275")
    count = len(replay["steps"])
    assert page.inner_text(".position").startswith(
        f"{count - 300} steps are not shown. Step {count - 24} of {count}:"
    )
    page.get_by_role("slider").press("End")
    assert told in page.inner_text(".position")


def test_the_replay_is_reached_and_worked_by_the_keyboard_alone(visit):
    page = visit(student_page(samples.problem()))
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Step through it":
            break
    page.keyboard.press("Enter")
    for key in "Tab", "Tab", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.type") == "range"
    assert page.inner_text(".position").startswith("Step 3 of 13")


def test_a_phone_shows_the_flag_and_a_deep_line(visit):
    source = "def find(puzzle, word):\n" + "".join(f"{'    ' * n}if word:\n" for n in range(1, 14))
    steps = [samples.step(line, {}) for line in (2, 14)]
    finding = samples.finding(line=14, replay=samples.replay(steps=steps))
    problem = samples.problem(findings=[finding], source=source)
    page = visit(student_page(problem), viewport={"width": 360, "height": 740})
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.get_by_role("slider").press("ArrowRight")
    flags = page.get_by_text("look here").all()
    assert len(flags) == 2
    for part in *flags, page.locator(".current .k"):
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 340
    whole = page.locator(".source .listing")
    whole.evaluate("listing => listing.scrollLeft = listing.scrollWidth")
    assert 0 <= whole.locator(".flagged .k").bounding_box()["x"] < 340


def test_the_replay_reads_without_javascript(visit):
    page = visit(student_page(samples.problem()), java_script_enabled=False)
    page.get_by_text("Step through it").click()
    assert not page.locator(".player").is_visible()
    assert "8\tline 12, in find\tletters = 'BA'" in page.inner_text(".transcript")


def test_a_link_to_a_line_opens_the_source(visit):
    page = visit(student_page(samples.problem()))
    line = page.locator("#problem-1-line-10")
    assert not line.is_visible()
    page.locator("#first").get_by_text("line 10 of p2.py").click()
    assert line.is_visible()


def names(page):
    return page.locator("#students tbody a").all_text_contents()


def test_the_table_sorts_with_pending_marks_last(visit):
    page = visit(render_class_page(samples.whole_class()))
    graded = ["Étudiant Deux", "Student One", "Student Three"]
    for expected in graded, graded[::-1]:
        page.get_by_role("button", name="Score").click()
        assert names(page) == [*expected, "Student Four", "Student Five"]
    page.get_by_role("button", name="Student").click()
    assert names(page)[:2] == ["Étudiant Deux", "Student Five"]


def test_the_table_filters_a_thousand_students(visit):
    page = visit(render_class_page(samples.large_class(1000)))
    page.get_by_role("searchbox").fill("s997")
    assert names(page) == ["Student 997"]
    page.get_by_role("searchbox").fill("FÁR edge")
    assert page.inner_text("output") == "200 of 1000 shown"
    page.get_by_role("searchbox").fill("")
    page.locator("select").select_option("person")
    assert len(names(page)) == 600


def test_back_finds_the_table_sorted_and_filtered_as_it_was(browser, tmp_path):
    (tmp_path / "index.html").write_text(render_class_page(samples.whole_class()), encoding="utf-8")
    (tmp_path / "students").mkdir()
    (tmp_path / "students" / "s001.html").write_text("A student's page")
    with browser.new_page() as page:
        page.goto((tmp_path / "index.html").as_uri())
        for _ in range(2):
            page.get_by_role("button", name="Student").press("Enter")
        page.get_by_role("searchbox").fill("student")
        page.locator("select").select_option("person")
        page.get_by_role("link", name="Everyone").click()
        page.locator("#students").get_by_text("Student One").click()
        page.wait_for_url("**/s001.html")
        page.go_back()
        assert names(page) == ["Student One", "Student Four", "Student Five"]
        assert (page.input_value("input"), page.input_value("select")) == ("student", "person")
        assert page.inner_text("[aria-sort=descending]") == "Student"


def test_a_name_is_found_however_it_is_typed(visit):
    wanted = {
        "Smith, John": ["John Smith", "smithjohn"],
        "O'Brien": ["O’Brien", "obrienstudent"],
        "Soren": ["Søren"],
        "søren": ["Søren"],
        "gross-lukasz": ["Łukasz Groß"],
        "学生": ["学生 一"],
    }
    everyone = dict.fromkeys(name for found in wanted.values() for name in found)
    students = [samples.student(f"s{n}", name) for n, name in enumerate(everyone)]
    page = visit(render_class_page(samples.results(students)))
    for typed, found in wanted.items():
        page.get_by_role("searchbox").fill(typed)
        assert names(page) == found


@pytest.mark.parametrize("width", [360, 1280])
def test_the_tables_header_stays_in_view(visit, width):
    markup = render_class_page(samples.large_class(60))
    page = visit(markup, viewport={"width": width, "height": 700})
    page.locator("#students tbody a").nth(35).evaluate("link => link.scrollIntoView()")
    header = page.locator("#students thead").bounding_box()
    assert 0 <= header["y"] < 200


def test_an_example_can_be_projected_without_names_or_private_fixes(visit):
    page = visit(render_class_page(samples.whole_class()))
    group = page.locator(".group").first
    group.locator("summary").first.press("Enter")
    assert "Expected" in group.inner_text()
    private = ["Student One", "Add 1 to the bound"]
    assert [text in group.inner_text() for text in private] == [False, False]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert [text in group.inner_text() for text in private] == [True, True]


@pytest.mark.parametrize("document", [samples.whole_class, samples.hostile_class])
def test_pages_fit_a_phone_and_students_text_stays_text(visit, document):
    results = document()
    pages = [render_student_page(results, student) for student in results["students"]]
    for markup in render_class_page(results), *pages:
        page = visit(markup, viewport={"width": 360, "height": 740})
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.locator("main img, main script:not([type='application/json'])").count() == 0
        text = page.inner_text("main")
        assert (samples.MARKUP in text) == (document is samples.hostile_class)
        assert re.sub("[\n\t]", "", text).isprintable()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_dark_mode_is_for_the_screen_and_not_for_paper(visit):
    page = visit(student_page(samples.problem()), color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgb(21, 24, 28)"
    page.emulate_media(media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"
