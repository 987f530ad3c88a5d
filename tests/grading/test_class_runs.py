"""A class's run gives the same results however it is made, and survives being stopped."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from playwright.sync_api import sync_playwright
from support import ROOT, grader, hear_ctrl_c, plain_environment, starter, students_in, write

from grader.processes import in_parallel

CLASS = ROOT / "student_submissions"
SLOW = "def double(n):\n    sum(range(200_000))\n    return 2 * n\n"
pytestmark = pytest.mark.xdist_group("class")


@pytest.fixture
def graded(graded_samples):
    return graded_samples


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def started(*arguments):
    command = [sys.executable, *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if sys.platform != "win32":
        quiet["preexec_fn"] = hear_ctrl_c
    with subprocess.Popen(command, env=plain_environment(), **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


def entries(out):
    return [path for path in (out / ".cache").glob("*") if len(path.name) == 40]


def test_the_sample_class_shows_every_outcome(graded):
    students = students_in(graded)
    statuses = {p["status"] for student in students.values() for p in student["problems"]}
    assert statuses == {"passed", "failed", "syntax_error", "missing", "needs_review"}
    assert students["student-01"]["score"] == students["student-07"]["score"] == 30
    assert students["student-09"]["score"] is None


def test_the_starters_are_kept(graded):
    for problem in ("p1", "p2", "p3"):
        assert (graded / "starters" / problem / f"{problem}.py").read_text() == starter(problem)


def test_json_csv_and_html_agree(graded):
    rows = {
        row["id"]: row for row in csv.DictReader((graded / "grades.csv").open(encoding="utf-8-sig"))
    }
    for name, student in students_in(graded).items():
        shown = "" if student["score"] is None else f"{student['score']:g}"
        assert rows[name]["score"] == shown
        assert not shown or f">{shown}<" in (graded / student["report"]).read_text()


def test_the_pages_in_a_browser(graded):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport={"width": 375, "height": 700}
        )
        trouble = []
        page.on("pageerror", trouble.append)
        page.on(
            "request", lambda request: request.url.startswith("http") and trouble.append(request)
        )
        for path in sorted(graded.glob("**/*.html")):
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
        page.goto((graded / "students" / "student-03.html").as_uri())
        page.get_by_text("Step through it").first.click()
        slider = page.locator("input[type=range]").first
        replay = page.locator("details", has=slider).first
        before = replay.inner_text()
        slider.press("ArrowRight")
        assert replay.inner_text() != before
        assert trouble == []


@pytest.mark.slow
def test_the_same_at_eight_jobs_on_a_busy_machine(graded, tmp_path):
    spin = "import time\nend = time.time() + 90\nwhile time.time() < end: pass"
    with started("-c", spin), started("-c", spin):
        grader("grade", CLASS, "--out", tmp_path, "--jobs", 8, "--no-cache")
    assert students_in(tmp_path) == students_in(graded)


@pytest.mark.slow
def test_the_same_with_the_portable_runner(graded, tmp_path):
    grader("grade", CLASS, "--out", tmp_path, GRADER_PORTABLE="1")
    assert students_in(tmp_path) == students_in(graded)


def test_the_cache_redoes_only_what_changed_or_is_damaged(graded, tmp_path):
    out, source = (
        shutil.copytree(graded, tmp_path / "out"),
        shutil.copytree(CLASS, tmp_path / "class"),
    )
    total = sum(bool(p["file"]) for s in students_in(out).values() for p in s["problems"])
    assert f"{total} of 30" in grader("grade", source, "--out", out).stdout
    assert students_in(out) == students_in(graded)
    cut, forged = (
        next(path for path in entries(out) if fault in path.read_bytes())
        for fault in (b'"uses_box_variable"', b'"forbidden"')
    )
    cut.write_bytes(cut.read_bytes()[:100])
    forged.write_bytes(forged.read_bytes().replace(b'"failed"', b'"passed"'))
    (out / "students" / "student-01.html").unlink()
    assert f"{total - 2} of 30" in grader("grade", source, "--out", out).stdout
    assert students_in(out) == students_in(graded)
    assert (out / "students" / "student-01.html").exists()
    (source / "student-02" / "p2.py").write_text(
        (source / "student-01" / "p2.py").read_text() + "# mended\n"
    )
    assert f"{total - 1} of 30" in grader("grade", source, "--out", out).stdout
    assert students_in(out)["student-02"]["problems"][1]["score"] == 10


def test_a_changed_assignment_is_graded_again(doubling, tmp_path):
    assignment = shutil.copytree(doubling, tmp_path / "doubling")
    write(tmp_path, {"class/a/double.py": "def double(n):\n    return n + n\n"})
    grader("grade", "class", "--assignment", assignment, cwd=tmp_path)
    write(assignment, {"reference/double.py": "def double(n):\n    return 3 * n\n"})
    grader("grade", "class", "--assignment", assignment, cwd=tmp_path)
    assert students_in(tmp_path / "reports")["a"]["score"] < 10


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize("options", [[], ["--portable"]])
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_leaves_no_process_and_resumes(doubling, tmp_path, stop, options):
    source = write(tmp_path / "class", {f"s{n}/double.py": f"{SLOW}# {n}\n" for n in range(8)})
    arguments = [
        "grade",
        source,
        "--assignment",
        doubling,
        "--out",
        tmp_path / "out",
        "--jobs",
        2,
        *options,
    ]
    with started("-m", "grader", *arguments) as process:
        until(lambda: entries(tmp_path / "out"))
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, stop))
        assert process.wait() != 0

    def is_gone(member):
        with suppress(psutil.NoSuchProcess):
            return member.status() == psutil.STATUS_ZOMBIE
        return True

    assert family
    until(lambda: all(map(is_gone, family)))
    assert "came from the cache" in grader(*arguments).stdout
    assert [student["score"] for student in students_in(tmp_path / "out").values()] == [10] * 8


@pytest.mark.slow
def test_the_same_on_a_cluster_that_loses_a_worker(graded, tmp_path):
    pytest.importorskip("distributed")
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", tmp_path / "scheduler.json"]
    worker = [
        "-m",
        "dask",
        "worker",
        *local,
        "--nthreads",
        1,
        "--no-nanny",
        "--local-directory",
        tmp_path,
    ]
    with (
        started("-m", "dask", "scheduler", *local, "--port", 0),
        started(*worker),
        started(*worker) as doomed,
    ):
        until(
            lambda: (
                (tmp_path / "scheduler.json").exists()
                and (tmp_path / "scheduler.json").stat().st_size
            )
        )
        address = json.loads((tmp_path / "scheduler.json").read_text())["address"]
        with started(
            "-m", "grader", "grade", CLASS, "--out", tmp_path / "out", "--cluster", address
        ) as run:
            until(lambda: psutil.Process(doomed.pid).children() and entries(tmp_path / "out"))
            assert run.poll() is None
            doomed.kill()
            assert run.wait() == 0
    assert students_in(tmp_path / "out") == students_in(graded)


@contextmanager
def dying_on_three():
    yield lambda number: os._exit(1) if number == 3 else number * 2


def test_an_item_that_kills_its_worker_costs_only_itself():
    results = dict(in_parallel(dying_on_three, range(6), jobs=2))
    assert results == {0: 0, 1: 2, 2: 4, 3: None, 4: 8, 5: 10}
