"""The real command, in headless Chromium."""

import csv
import http.client
from contextlib import closing
from urllib.parse import urlsplit

import messy_class as messy
import psutil
import pytest
from browsing import click, press, serving, settled
from support import grader, students_in

pytestmark = pytest.mark.xdist_group("review")


@pytest.mark.slow
def test_an_evening_from_the_download_to_the_gradebook(tab, tmp_path):
    course = messy.write_course(tmp_path, 120)
    assert grader("grade", "submissions.zip", "--assignment", "halves", cwd=course).returncode == 0

    with serving(course / "reports") as (address, _):
        page = tab(address)
        assert "1001: pending" in press(
            page, "1\n"
        )  # the better of two files; its style is to come
        press(page, "m6\n")  # a function under another name
        assert "1004: 0 / 20" in press(page, "z")  # only a PDF
        press(page, "d")  # notes, which are no answer
        press(page, "a")  # a missing colon
        assert page.locator("#question").count() == 0
        press(page, "n" + "2n" * 10)

    with serving(course / "reports") as (address, _):
        page = tab(address)
        assert "109 students to mark" in page.inner_text("main")
        press(page, "n" + "0u1n" + "1.5\n")
        page.get_by_text("One mark for all the rest").click()
        page.get_by_label("Points for the rest").fill("1")
        assert "107 students" in click(page, "everyone not yet marked")
        page.locator("#code [data-line]").nth(1).click()
        page.keyboard.type("Name it for what it holds.")
        page.get_by_label("points", exact=True).first.fill("0.5")
        click(page, "Add")
        press(page, "p")
        assert "Name it for" in page.frame_locator("iframe").locator("aside").inner_text()
        click(page, "Late work")
        page.get_by_label("Each day costs").fill("10%")
        click(page, "Save the policy")
        click(page, "Export")
        page.set_input_files("[type=file]", course / "gradebook.csv")
        page.get_by_label("Column").select_option("Halves")
        click(page, "Write the upload")
        assert "nothing pending" in page.inner_text("#progress")
        with page.expect_download() as download:
            click(page, "Download")
        lines = download.value.path().read_text().splitlines()

    uploaded = {int(row[1]): float(row[3]) for row in list(csv.reader(lines))[2:]}
    stored = students_in(course / "reports")
    assert uploaded == {int(key): 2 * each["score"] for key, each in stored.items()}
    assert len(uploaded) == 120
    expected = {
        1001: 20,
        1002: 20,
        1003: 16,
        1004: 0,
        1007: 18,
        1011: 20,
        1012: 19,
        1013: 19,
        1119: 19,
    }
    assert {number: uploaded[number] / 2 for number in expected} == expected


def test_a_typed_number_is_one_mark_for_one_student(tab, folder):
    with serving(folder) as (address, _):
        page = tab(address + "?at=1")
        assert "Not saved" in press(page, "10\n")  # It is no choice, and the 1 picks nothing.
        page.keyboard.press("Escape")
        press(page, "1\n")
        assert "1004" in page.inner_text("#question h1")
        assert "double 10 / 10, half pending" in press(page, "10\n")
        click(page, "Students")
        click(page, "student1009")
        assert "18.5 / 20" in press(page, ".5\n")
        assert "20 / 20" in press(page, "100%\n")
        page.get_by_label("Comment", exact=True).fill("Neat.")
        page.get_by_label("Save to use again").press("Control+Enter")
        assert "Saved" in settled(page) and "Neat." in page.inner_text("#decisions")

        # The keys are sent together, so that no load on the machine can part them.
        page.evaluate("""for (const key of "use sum") document.activeElement.dispatchEvent(
            new KeyboardEvent("keydown", {key, bubbles: true}))""")
        assert "Not used: use sum" in settled(page) and "Neat." in page.inner_text("#decisions")
        page.keyboard.press("Escape")

        press(page, "j1")
        page.go_back()
        assert "student1010" in settled(page) and "1009" in page.inner_text("h1")


def test_no_key_gives_a_comment_again_or_to_one_who_was_spared(tab, folder):
    with serving(folder) as (address, _):
        page = tab(address + "mistakes")
        page.get_by_label("student1020, half").uncheck()
        page.get_by_label("Comment", exact=True).fill("Round down.")
        assert "1 student: student1010" in click(page, "everyone ticked")
        page.reload()
        assert not page.get_by_label("student1020, half").is_checked()
        assert "No one is ticked" in press(page, "g1\n")
        click(page, "student1020")
        page.locator("[data-line]").first.click()
        click(page, "Round down.")
        rows = (folder / "overrides.csv").read_bytes()
        assert "Saved" in press(page, " \n")
        assert (folder / "overrides.csv").read_bytes() == rows
        for _ in range(3):
            page.keyboard.down("u")
        settled(page)
        assert (folder / "overrides.csv").read_text().count("use,10") == 1

        click(page, "Export")
        click(page, "Write the zip")
        with page.expect_download():
            click(page, "Download")
        with (folder / "overrides.csv").open("a") as file:
            file.write("adjust,1009,,-1,\n")
        assert "Not downloaded. The marks have changed" in click(page, "Download")


def test_what_was_typed_outlasts_every_refusal(tab, folder):
    with serving(folder) as (address, process):
        one = tab(address + "students")
        click(one, "student1009")
        other = tab(one.url)
        other.get_by_label("Points for Style").fill("0.5")
        press(one, "2\n")
        click(other, "Next")  # It comes back to a page that already shows the 2.
        click(other, "Previous")
        other.get_by_label("Points for Style").press("Enter")
        assert "It is now: 2" in settled(other)
        assert other.get_by_label("Points for Style").input_value() == "0.5"
        other.get_by_label("Points for Style").press("Enter")
        assert "18.5 / 20" in settled(other)

        with (folder / "overrides.csv").open("a") as file:
            file.write("nonsense,,,,\n")
        press(other, "1j")
        assert "Not used: jj" in press(other, "j")
        assert other.url == one.url
        other.keyboard.press("Escape")
        press(other, "j")
        assert other.url != one.url
        process.kill()
        process.wait()
        other.get_by_label("Comment", exact=True).fill("A long thought.")
        assert "not running" in click(other, "Add")
        assert other.get_by_label("Comment", exact=True).input_value() == "A long thought."


def test_students_text_stays_text_and_every_page_fits_a_phone(tab, folder):
    results = folder / "results.json"
    results.write_text(results.read_text().replace('"student10', f'"{messy.MARKUP}10'))
    with serving(folder) as (address, _):
        page = tab(address + "students")
        page.set_viewport_size({"width": 375, "height": 700})
        click(page, f"{messy.MARKUP}1008")
        page.get_by_label("Comment", exact=True).fill(messy.MARKUP)
        page.get_by_label("Save to use again").check()
        click(page, "Add")
        assert page.inner_text("main").count(messy.MARKUP) == 4
        for name in (
            page.url.removeprefix(address),
            "",
            "students",
            "mistakes",
            "comments",
            "history",
            "late",
            "export",
        ):
            page.goto(address + name)
            assert page.locator("img").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, name


def test_only_its_own_page_on_this_computer_is_answered(folder):
    with serving(folder) as (address, process):
        _, host, path, _, _ = urlsplit(address)

        def status(path, method="GET", **headers):
            with closing(http.client.HTTPConnection(host)) as connection:
                connection.request(method, path, headers=headers)
                return connection.getresponse().status

        listening = psutil.Process(process.pid).net_connections()
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        assert status(path) == status(path + "names", "POST", Origin=f"http://{host}") == 200
        assert status(path + "reports/students/1009.html") == 200
        refused = [
            status("/"),
            status("/static/review.js"),
            status(path[:-2] + "/"),
            status("/%C3%A9/"),
            status(path, Host="example.invalid"),
            status(path + "names", "POST", Origin="http://example.invalid"),
            status(path + "names", "POST", Origin="null"),
        ]
        assert set(refused) == {403}
        for name in "overrides.csv", "../reports/results.json", "similar.html":
            assert status(f"{path}reports/{name}") == 404
        (folder / "similar.html").write_text("<p>Pairs")
        assert status(f"{path}reports/similar.html") == 200
        taken = grader("review", "--out", folder, "--port", host.split(":")[1], "--no-browser")
        assert (taken.returncode, "--port" in taken.stderr) == (2, True)
