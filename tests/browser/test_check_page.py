"""check.html in headless Chromium, offline and from a file."""

import json
import os
import re
import shutil
import zipfile

import pytest
import yaml
from open_page import OpenPage, marks, titles
from support import A4, ROOT, shared, write

pytestmark = pytest.mark.xdist_group("page")
EXAMPLES = ROOT / "grader" / "authoring" / "examples"
# The other two need compiled libraries.
KINDS = [each for each in sorted(EXAMPLES.iterdir()) if each.name not in ("plot", "table")]
DOUBLES = "print(int(input()) * 2)\n"
ADDS = "print(int(input()) + 2)\n"
PARKING = (EXAMPLES / "script" / "reference" / "parking.py").read_text()
# Its limits are short, since some of these tests wait for them.
DOUBLE = {
    "id": "double",
    "cases": [{"stdin": "1"}, {"stdin": "2"}, {"stdin": "3"}, {"stdin": "770077", "hidden": True}],
    "limits": {"cpu_seconds": 0.1, "timeouts": 2, "memory_mb": 64},
}
# Its checks have more time one by one than together.
HASTY = {"id": "hasty", "cases": DOUBLE["cases"], "limits": {"cpu_seconds": 60, "total_seconds": 1}}
CANNOT_RUN = "This page cannot run your program"


@pytest.fixture(scope="module")
def browser():
    if "GRADER_PYODIDE" not in os.environ:
        pytest.skip("GRADER_PYODIDE does not name the runtime of check.html; see .ci/pyodide")
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (executable := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=executable)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):
    """Starting a page is slow, so one assignment holds all the problems that these tests need."""
    folder = tmp_path_factory.mktemp("page")
    problems = [DOUBLE, HASTY]
    for spec in [
        *(kind / "assignment.yaml" for kind in KINDS),
        ROOT / "testcases" / A4 / "assignment.yaml",
    ]:
        shutil.copytree(spec.parent, folder / "kinds", dirs_exist_ok=True)
        problems += yaml.safe_load(spec.read_text())["problems"]
    shutil.copytree(ROOT / "reference" / A4, folder / "kinds" / "reference", dirs_exist_ok=True)
    spec = json.dumps({"format": 2, "problems": problems})
    references = {f"reference/{id}.py": DOUBLES for id in ("double", "hasty")}
    return OpenPage(browser, write(folder / "kinds", {"assignment.yaml": spec} | references))


@pytest.fixture
def kits(opened):
    opened.forget_the_files()
    opened.page.set_viewport_size({"width": 1000, "height": 700})
    return opened


def test_the_samples_and_the_real_submission_score_as_in_the_kit(kits):
    folders = [shared("course", "submission"), *sorted(shared("samples", "class").iterdir())]
    # That one is mostly waiting. benchmarks/browser.py can try it, and a shorter loop is below.
    folders = [each for each in folders if each.name != "loops-when-absent"]
    found = {folder.name: kits.agree(sorted(folder.iterdir())) for folder in folders}
    assert all(found.values()) and found["string-none"] == ["9 / 10"]


@pytest.mark.parametrize("verdict", ["right", "wrong"])
def test_each_kind_scores_as_in_the_kit(kits, tmp_path, verdict):
    for solutions in (each for kind in KINDS for each in kind.glob(f"solutions/{verdict}/*")):
        name, source = f"{solutions.name}.py", min(solutions.glob("*.py"))
        if solutions.name == "postage":  # Its wrong solutions are modules, not tests.
            name = "test_postage.py"
            source = source if verdict == "right" else solutions.parents[2] / "starters" / name
        shutil.copy(source, tmp_path / name)
    found = kits.agree(sorted(tmp_path.iterdir()))
    count = len(list(tmp_path.iterdir()))
    assert [mark == "10 / 10" for mark in found] == [verdict == "right"] * count


def test_it_reads_a_notebook_and_a_zip(kits, tmp_path):
    cell = {"cell_type": "code", "source": [DOUBLES], "outputs": [], "metadata": {}}
    notebook = json.dumps({"nbformat": 4, "metadata": {}, "cells": [cell]})
    assert marks(kits.check_text(notebook, "double.ipynb")) == ["10 / 10"]
    with zipfile.ZipFile(tmp_path / "my wörk.zip", "w") as archive:
        archive.writestr("work/double.py", "from helper import two\nprint(int(input()) * two)")
        archive.writestr("work/helper.py", "two = int(open('two.txt').read())")
        archive.writestr("work/two.txt", "2")
    assert kits.agree([tmp_path / "my wörk.zip"])[0] == "10 / 10"


def test_it_is_small_and_holds_no_secret(kits):
    page = (kits.folder / "check.html").read_text("utf-8")
    assert len(page.encode()) <= 12_000_000
    assert "Mozilla Public License" in page
    files = {name: kits.carried(name) for name in ("kit", "harness")}
    everything = b"".join([*files["kit"].values(), *files["harness"].values()])
    assert b"770077" not in everything and DOUBLES.strip().encode() not in everything
    # The interpreter that runs a student's program has no answers, and no code to judge with.
    own = [name for name in files["harness"] if name.startswith("grader/")]
    assert all(name.endswith(".py") and "judge" not in name for name in own)
    assert "grader/run/inside/harness.py" in own


@pytest.mark.parametrize(
    ("fault", "title"),
    [
        ("for _ in range(10**9):\n  try: sorted([1])\n  except BaseException: pass", "not finish"),
        # Only ending the worker stops this one. It spares the explanation's runs the same wait.
        ("import sys; sum(range(10**10 * (not sys.gettrace())))", "did not finish"),
        ("for _ in range(10**5): print('x' * 100)", "printed far too much"),
        ("kept = [bytearray(10**6) for _ in range(300)]", "out of memory"),
        ("import socket; socket.socket()", "not allowed"),
        ("open({outside!r}, 'w')", "not allowed"),
    ],
)
def test_a_fault_on_one_input_costs_that_input(kits, tmp_path, fault, title):
    indented = fault.format(outside=str(tmp_path / "outside")).replace("\n", "\n ")
    write(tmp_path, {"double.py": f"n = int(input())\nif n == 2:\n {indented}\nprint(2 * n)\n"})
    assert kits.agree([tmp_path / "double.py"]) == ["3.33 / 10"]
    assert title in titles(kits.wait())[0]


def test_a_hoard_that_leaves_no_room_for_a_report_is_named_too(kits):
    report = kits.check_text(f"kept = []\nfor n in range(5 * 10**6): kept.append([n])\n{DOUBLES}")
    assert titles(report) == ["The program ran out of memory"]


@pytest.mark.parametrize(
    ("needs", "said"),
    [
        ("try: import numpy; numpy.ones(1)\nexcept ImportError: exit()", "the module numpy"),
        ("import threading; threading.Thread().start()", "starts a thread"),
        ("import asyncio; asyncio.run(asyncio.sleep(0))", "operating system"),
        ("import shelve; shelve.open('kept')", "the module dbm"),
        ("len(range(10**10))", "too large for a browser"),
        ("class A:\n def __str__(self): return str(self)\nstr(A())", "deeper than a browser"),
        # Nor is there any way to JavaScript.
        ("import js; js.name", "the module js"),
        ("import pyodide_js; pyodide_js.version", "the module pyodide_js"),
        ("import _pyodide_core as core; core.JsProxy", "the module _pyodide_core"),
        ("import ctypes; ctypes.CDLL(None).emscripten_run_script(b'1')", "operating system"),
    ],
)
def test_what_a_browser_lacks_is_said_and_gets_no_score(kits, needs, said):
    report = kits.check_text(f"{needs}\n{DOUBLES}")
    assert titles(report) == [CANNOT_RUN]
    assert "There is no score for double" in kits.status
    assert said in kits.page.inner_text("#unchecked")


def test_an_unused_import_hides_no_mistake(kits):
    report = kits.check_text("from turtle import right\nprint(int(input()) + 2)\n")
    assert marks(report) == ["1.67 / 10"]


def test_the_largest_size_is_that_of_a_desktop(kits):
    report = kits.check_text("import sys\nprint(min(sys.maxsize, int(input()) << 40) >> 39)\n")
    assert marks(report) == ["10 / 10"]


def test_no_case_finds_what_another_left(kits):
    leaves = "import os, string\nassert not os.listdir() and not hasattr(string, 'seen')\n"
    report = kits.check_text(f"{leaves}string.seen = open('left', 'w')\n{DOUBLES}")
    assert marks(report) == ["10 / 10"]


def spends(seconds):
    """By a clock that the grader leaves alone. The usual ones do not count a program's work."""
    clock = "from time import clock_gettime as t, CLOCK_MONOTONIC as c\n"
    return f"{clock}end = t(c) + {seconds}\nwhile t(c) < end: pass\n"


def test_a_program_over_a_real_limit_keeps_its_marks_and_is_warned(kits, tmp_path):
    clock = (EXAMPLES / "pytest" / "reference" / "clock.py").read_text()
    slow_once = (
        f"real, waits = later, [{spends(1.2)!r}]\n"
        "def later(*given):\n while waits: exec(waits.pop())\n return real(*given)\n"
    )
    files = {
        "double.py": spends(0.15) + ADDS,
        "hasty.py": spends(0.4) + DOUBLES,
        "clock.py": clock + slow_once,
        "parking.py": PARKING,
    }
    report = kits.add([write(tmp_path, files) / name for name in files])
    assert marks(report) == ["1.67 / 10"] + ["10 / 10"] * 3
    said = kits.page.inner_text("#unchecked")
    warned = re.findall(r"too slow.*? (One check|All its checks).*limit is ([\d.]+)\.", said)
    assert warned == [("One check", "0.1"), ("All its checks", "1"), ("One check", "1")]


def test_neither_the_page_nor_its_worker_may_fetch(kits):
    fetches = "fetch('data:,x').then(() => 'fetched', () => 'refused')"
    kits.check_text(DOUBLES)
    assert [each.evaluate(fetches) for each in (kits.page, *kits.page.workers)] == ["refused"] * 2


def test_a_students_text_stays_text(kits):
    markup = "<img src=x onerror=alert(1)>"
    kits.check_text(f"raise ValueError({markup!r})", "double <b>.py")
    assert markup in kits.page.inner_text("#first")
    assert kits.chosen == ["double <b>.py"]
    # If markup ever did get into a report, the page's policy would let none of it run.
    handler = """() => {
      const box = document.createElement("div");
      box.innerHTML = "<p onclick='this.id = 1'></p>";
      document.getElementById("report").appendChild(box).firstChild.click();
      return box.firstChild.id;
    }"""
    assert kits.page.evaluate(handler) == ""


def test_what_was_not_checked_stands_in_the_headline(kits, tmp_path):
    write(tmp_path, {"double.py": DOUBLES, "parking.docx": "PK", "me.png": ""})
    report = kits.add([tmp_path / "double.py", tmp_path / "parking.docx"])
    assert marks(report) == ["10 / 10", "pending"] and "Well done" not in report
    assert "parking.docx is a word-processor document" in kits.page.inner_text("#unchecked")
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("double.py", DOUBLES)
    kits.forget_the_files()
    assert marks(kits.add([tmp_path / "work.zip", tmp_path / "me.png"]))[0] == "10 / 10"
    assert "me.png is a picture" in kits.page.inner_text("#unchecked")


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"essay.pdf": "%PDF-1.4"}, "essay.pdf is a PDF"),
        ({"work.zip": "PK"}, "work.zip is"),
        ({"photos/me.png": ""}, "photos is a folder with nothing to check"),
        ({"a/film.mp4": "x" * (51 << 20), "a/double.py": ""}, "With a, there are over 50 MB"),
        ({f"a/{n}.py": "" for n in range(2001)}, "With a, there are over 2000 files"),
    ],
    ids=["a document", "a damaged zip", "no code", "too large", "too many"],
)
def test_a_refusal_is_in_a_browsers_words_and_keeps_the_report(kits, tmp_path, files, said):
    report = kits.check_text(DOUBLES)
    kits.forget_the_files()
    assert kits.drop(*write(tmp_path, files).iterdir()) == report
    assert said in kits.status and not re.search(r"/|--|`", kits.status)
    assert kits.page.is_visible("#earlier")


def save(path, text):
    """A browser tells by its date that a file has changed."""
    date = path.stat().st_mtime + 60
    path.write_text(text)
    os.utime(path, (date, date))


def test_a_file_that_cannot_be_read_again_loses_neither_the_report_nor_the_others(kits, tmp_path):
    work = write(tmp_path, {"double.py": ADDS, "parking.py": PARKING}) / "double.py"
    report = kits.add([work, tmp_path / "parking.py"])
    save(work, DOUBLES)
    assert kits.again() == report and kits.page.is_visible("#earlier")
    assert kits.status.startswith("Choose double.py again")
    assert marks(kits.add(work)) == ["10 / 10"] * 2 and kits.page.is_hidden("#earlier")
    # A second download takes the place of the first.
    second = write(tmp_path, {"double (1).py": ADDS}) / "double (1).py"
    assert marks(kits.add(second)) == ["1.67 / 10", "10 / 10"]
    assert kits.chosen == ["double (1).py", "parking.py"]


def test_choose_files_asks_for_files_that_can_be_read_again(kits, tmp_path):
    page, work = kits.page, write(tmp_path, {"double.py": ADDS}) / "double.py"
    # No test can press the buttons of that dialog. Its stand-in gives the handle of a dropped file.
    page.evaluate("""addEventListener("drop", ({ dataTransfer }) => {
      const handle = dataTransfer.items[0].getAsFileSystemHandle();
      window.showOpenFilePicker = async () => [await handle];
    }, { once: true })""")
    kits.drop(work)
    kits.forget_the_files()
    page.click("#choose")
    page.wait_for_selector("#chosen li")
    kits.wait()
    assert "did you save it?" in kits.status
    save(work, DOUBLES)
    assert marks(kits.again()) == ["10 / 10"] and "did you save it?" not in kits.status


def test_a_folder_is_dropped_on_the_report_and_read_afresh(kits, tmp_path):
    kits.check_text(ADDS)
    main = "from helper import two\nprint(int(input()) * two)"
    files = {"double.py": main, "helper.py": "two = int(open('data/two.txt').read())"}
    clutter = {".venv/big": "x" * (51 << 20), "env/pyvenv.cfg": "", "env/lib/parking.py": PARKING}
    folder = write(tmp_path / "week 3", files | clutter | {"data/two.txt": "2"})
    assert [mark for mark in marks(kits.drop(folder)) if mark != "0 / 10"] == ["10 / 10"]
    assert kits.chosen == ["week 3 (folder)"]
    write(folder, {"parking.py": PARKING})
    assert marks(kits.again()).count("10 / 10") == 2


def test_a_file_chosen_again_takes_its_place_in_a_chosen_folder(kits, tmp_path):
    main = "from helper import two\nprint(int(input()) * two)"
    folder = write(tmp_path / "a", {"src/double.py": main, "src/helper.py": "two = 0"})
    kits.page.set_input_files("#folder", folder)
    kits.page.wait_for_selector("#chosen li")
    assert marks(kits.wait())[0] == "0 / 10"
    save(folder / "src" / "helper.py", "two = 2")
    assert marks(kits.add(folder / "src" / "helper.py"))[0] == "10 / 10"


def test_a_stuck_program_is_named_and_can_be_stopped(kits, tmp_path):
    page, report = kits.page, kits.check_text(DOUBLES)
    work = write(tmp_path, {"parking.py": "sum(range(10**10))"}) / "parking.py"
    page.set_input_files("#files", work)
    page.wait_for_selector("#status:has-text('seems stuck')")
    page.press("#stop", "Enter")
    assert kits.status.startswith("Stopped") and kits.wait() == report
    assert page.evaluate("document.activeElement.id") == "again"
    save(work, PARKING)
    assert marks(kits.add(work)) == ["10 / 10"] * 2


def test_it_prints_whole(kits):
    def sheets(text):
        kits.check_text(text)
        return len(re.findall(rb"/Type /Page\b", kits.page.pdf()))

    crashes = "print(1 / 0)\n"
    assert sheets(crashes + "# a line\n" * 200) >= sheets(crashes) + 2


def test_it_works_by_keyboard_on_a_phone(kits, tmp_path):
    page, keys = kits.page, kits.page.keyboard
    write(tmp_path, {"double.py": ADDS, "a_picture_with_a_very_long_name_indeed_2026.png": ""})
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("window.showOpenFilePicker = undefined")  # as in Firefox and Safari
    with page.expect_file_chooser() as chooser:
        page.press("#choose", "Enter")
    chooser.value.set_files(list(tmp_path.iterdir()))
    kits.wait()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    def tab_and_press(times):
        for key in ["Tab"] * times + ["Enter"]:
            keys.press(key)

    tab_and_press(2)
    assert marks(kits.wait()) == ["1.67 / 10"]
    with page.expect_download() as download:
        tab_and_press(1)
    assert marks(download.value.path().read_text("utf-8")) == ["1.67 / 10"]
    tab_and_press(1)
    assert "a_picture" not in kits.wait() and kits.chosen == ["double.py"]
    # The report's own links and script work.
    page.press("#first .button", "Enter")
    assert page.locator(":target").get_attribute("id") == "problem-1"
    assert page.locator(".player").first.get_attribute("hidden") is None
