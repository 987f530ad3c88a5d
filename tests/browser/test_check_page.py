"""check.html in headless Chromium, offline and from a file."""

import base64
import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml
from support import ROOT, SEARCH, grader, plain_environment, script, shared, write

pytestmark = pytest.mark.xdist_group("page")
EXAMPLES = ROOT / "grader" / "authoring" / "examples"
IDLE = "body:not([data-state=starting], [data-state=checking])"
DOUBLES = "print(int(input()) * 2)\n"
# Its limits are short, since some of these tests wait for them.
DOUBLE = {
    "id": "double",
    "cases": [{"stdin": "1"}, {"stdin": "2"}, {"stdin": "3"}, {"stdin": "770077", "hidden": True}],
    "limits": {"cpu_seconds": 0.1, "timeouts": 2, "memory_mb": 64},
}
CANNOT_RUN = "This page cannot run your program"


class Kits:
    """An assignment's check.html, open in a browser, and its check.pyz."""

    def __init__(self, browser, folder, *options):
        self.folder, self.requests, self.errors = folder, [], []
        runtime = ["--pyodide", os.environ["GRADER_PYODIDE"]]
        for name, more in ("check.pyz", []), ("check.html", runtime):
            to = ["--to", folder / name, *more]
            built = grader("kit", "student", *options, *to, XDG_CACHE_HOME=str(folder))
            assert (built.returncode, built.stderr) == (0, "")
        self.page = browser.new_context(offline=True).new_page()
        self.page.set_default_timeout(200_000)
        self.page.on("request", lambda sent: self.requests.append(sent.url.partition(":")[0]))
        self.page.on("pageerror", self.errors.append)
        self.page.on("dialog", self.errors.append)
        self.page.on("filechooser", lambda _: None)  # Listening starts too late for a key press.
        self.page.goto((folder / "check.html").as_uri())
        self.frame = self.page.frame_locator("#report")

    def wait(self):
        self.page.wait_for_selector(IDLE)
        assert self.page.text_content("#reason") == ""
        assert not self.errors
        assert set(self.requests) <= {"file", "data", "blob"} and self.requests.count("file") == 1
        return self.page.evaluate("document.getElementById('report')?.srcdoc")

    def check(self, files):
        self.page.set_input_files("#files", files)
        return self.wait()

    def check_text(self, text, name="double.py"):
        return self.check(write(self.folder, {name: text}) / name)

    def agree(self, files):
        """Returns the marks, once it has seen that both kits give the same."""
        command = [sys.executable, "-I", "-S", "check.pyz", *files, "--out", "out"]
        environment = plain_environment() | {"XDG_CACHE_HOME": str(self.folder)}
        run = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True)
        assert run.returncode in (0, 1), run.stderr
        wanted, report = (self.folder / "out/report.html").read_text("utf-8"), self.check(files)
        assert (marks(report), titles(report)) == (marks(wanted), titles(wanted)), files
        return marks(report)


def marks(report):
    return re.findall(r'<p class="mark">([^<]*)', report)


def titles(report):
    return re.findall(r'<article class="finding">\s*<h3>([^<]*)', report)


@pytest.fixture(scope="module")
def browser():
    if "GRADER_PYODIDE" not in os.environ:
        pytest.skip("GRADER_PYODIDE does not name the runtime of check.html; see .ci/pyodide")
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (executable := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with api.sync_playwright() as playwright:
        # It would otherwise start a process for each report's frame.
        options = ["--disable-site-isolation-trials"]
        launched = playwright.chromium.launch(executable_path=executable, args=options)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def kits(browser, tmp_path_factory):
    """One assignment that holds the example of each kind, and `double`."""
    folder = tmp_path_factory.mktemp("kinds")
    problems = [DOUBLE]
    for spec in sorted(EXAMPLES.glob("*/assignment.yaml")):
        shutil.copytree(spec.parent, folder / "kinds", dirs_exist_ok=True)
        problems += yaml.safe_load(spec.read_text())["problems"]
    spec = json.dumps({"format": 2, "problems": problems})
    write(folder / "kinds", {"assignment.yaml": spec, "reference/double.py": DOUBLES})
    return Kits(browser, folder, "--assignment", folder / "kinds")


def test_the_samples_and_the_real_submission_score_as_in_the_kit(browser, tmp_path):
    folders = [shared("course", "submission"), *sorted(shared("samples", "class").iterdir())]
    kits = Kits(browser, tmp_path)
    # That one is mostly waiting. benchmarks/browser.py can try it, and a shorter loop is below.
    for folder in (each for each in folders if each.name != "loops-when-absent"):
        assert kits.agree(sorted(folder.iterdir()))
    report = kits.check_text(script("p2", SEARCH.replace("return None", "return 'None'")), "p2.py")
    assert marks(report) == ["9 / 10"]
    kits.page.close()


@pytest.mark.parametrize("verdict", ["right", "wrong"])
def test_each_kind_scores_as_in_the_kit(kits, tmp_path, verdict):
    for solutions in EXAMPLES.glob(f"*/solutions/{verdict}/*"):
        name, source = f"{solutions.name}.py", min(solutions.glob("*.py"))
        if solutions.name == "postage":  # Its wrong solutions are modules, not tests.
            name = "test_postage.py"
            source = source if verdict == "right" else solutions.parents[2] / "starters" / name
        shutil.copy(source, tmp_path / name)
    found = kits.agree(sorted(tmp_path.iterdir()))
    assert [mark == "10 / 10" for mark in found] == [verdict == "right"] * 6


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
    parts = dict(re.findall(r'octet-stream" id="(\w+)">([^<]*)', page))
    files = {}
    for name in "kit", "harness":
        archive = zipfile.ZipFile(io.BytesIO(gzip.decompress(base64.b64decode(parts[name]))))
        files[name] = {each: archive.read(each) for each in archive.namelist()}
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
        ("sum(range(10**10))", "did not finish"),  # Only ending the worker stops this one.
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
    assert said in report
    assert kits.page.inner_text("#status").startswith("This page could not give a score for double")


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


def test_a_program_over_the_real_limit_passes_with_a_note(kits):
    waits = "import time\nend = time.process_time() + 0.15\nwhile time.process_time() < end: pass\n"
    report = kits.check_text(waits + DOUBLES)
    assert marks(report) == ["10 / 10"]
    assert "It may be too slow" in report


def test_neither_the_page_nor_its_worker_may_fetch(kits):
    fetches = "fetch('data:,x').then(() => 'fetched', () => 'refused')"
    kits.check_text(DOUBLES)
    assert [each.evaluate(fetches) for each in (kits.page, *kits.page.workers)] == ["refused"] * 2


def test_a_students_text_stays_text(kits):
    markup = "<img src=x onerror=alert(1)>"
    kits.check_text(f"raise ValueError({markup!r})", "double <b>.py")
    assert markup in kits.frame.locator("#first").inner_text()
    assert kits.page.inner_text("#chosen") == "double <b>.py"
    assert kits.frame.locator("body").evaluate("() => origin") == "null"


def test_files_that_cannot_be_checked_are_named(kits):
    assert kits.check_text("%PDF-1.4", "essay.pdf") is None
    assert "essay.pdf" in kits.page.inner_text("#status")
    assert kits.page.is_hidden("#save")


def test_it_works_by_keyboard_on_a_phone(kits, tmp_path):
    page, work = kits.page, write(tmp_path, {"double.py": "print(int(input()) + 2)"}) / "double.py"
    page.set_viewport_size({"width": 320, "height": 640})
    page.focus("#files")
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Enter")
    chooser.value.set_files(work)
    kits.wait()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert marks(kits.wait()) == ["1.67 / 10"]
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert marks(download.value.path().read_text("utf-8")) == ["1.67 / 10"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    # The report's own links and script work in its frame.
    kits.frame.locator("#first .button").press("Enter")
    assert kits.frame.locator(":target").get_attribute("id") == "problem-1"
    assert kits.frame.locator(".player").first.get_attribute("hidden") is None


def test_check_again_never_reports_on_an_old_copy(kits, tmp_path):
    page, work = kits.page, write(tmp_path, {"double.py": "print(0)"}) / "double.py"

    def again_after_saving(text, date):
        work.write_text(text)
        os.utime(work, (date, date))
        page.click("#again")
        return kits.wait()

    assert marks(kits.check(work)) == ["0 / 10"]
    assert again_after_saving(DOUBLES, 10**9) is None
    assert "double.py has changed" in page.inner_text("#status")
    # A file that was dropped can be read again.
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(work)], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 30, "y": 30, "data": data})
    page.wait_for_selector("#report")
    assert marks(kits.wait()) == ["10 / 10"]
    assert marks(again_after_saving("print(int(input()) + 2)", 10**9 + 60)) == ["1.67 / 10"]
