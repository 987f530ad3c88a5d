import shutil
import signal
import subprocess
import sys
from fractions import Fraction

import pytest
from support import (
    DATA,
    DOUBLING,
    SEARCH,
    grader,
    hear_ctrl_c,
    plain_environment,
    script,
    students_in,
    write,
)

from grader.grading.students import report_paths
from grader.results import rounded

RIGHT = "def double(n):\n    return n + n\n"


def assert_refused(run, words):
    assert run.returncode == 2
    assert words in run.stderr
    assert "Traceback" not in run.stderr


@pytest.fixture(scope="module")
def graded_course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write(folder / "doubling", DOUBLING)
    write(folder, {"class/a/double.py": RIGHT, "damaged.zip": "PK\x03\x04 and no more"})
    (folder / "empty").mkdir()
    assert grader("grade", "class", "--assignment", "doubling", cwd=folder).returncode == 0
    return folder


@pytest.fixture
def course(graded_course, tmp_path):
    return shutil.copytree(graded_course, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("grade nowhere --assignment doubling", "nowhere"),
        ("grade empty --assignment doubling", "empty"),
        ("grade damaged.zip --assignment doubling", "damaged.zip"),
        ("grade class --assignment word-exist", 'Did you mean "word-exists"?'),
        ("grade class --assignment word-exists", "another assignment"),
        ("grade class --assignment doubling --overrides nowhere.csv", "nowhere.csv"),
        ("grade class --assignment doubling --out damaged.zip", "is a file"),
        ("grade class --assignment doubling --jobs 0", "--jobs"),
        ("check class/a --assignment doubling --out reports", "a class's results"),
        ("check empty --assignment doubling", "empty"),
        ("check nowhere.py --assignment doubling", "nowhere.py"),
    ],
)
def test_an_unusable_call_leaves_earlier_results_whole(course, arguments, words):
    def snapshot():
        return {
            path: path.read_bytes() for path in (course / "reports").rglob("*") if path.is_file()
        }

    before = snapshot()
    assert_refused(grader(*arguments.split(), cwd=course), words)
    assert snapshot() == before


def test_check_judges_just_the_files_given_but_all_of_a_folder(tmp_path):
    write(tmp_path, {"p2.py": script("p2", SEARCH)})
    assert grader("check", "p2.py", cwd=tmp_path).returncode == 0
    assert [p["id"] for p in students_in(tmp_path / "reports/check")["you"]["problems"]] == ["p2"]
    folder = grader("check", ".", cwd=tmp_path)
    statuses = [p["status"] for p in students_in(tmp_path / "reports/check")["you"]["problems"]]
    assert (folder.returncode, statuses) == (1, ["missing", "passed", "missing"])
    assert "\x1b" not in folder.stdout and folder.stdout.isascii()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    text = "# déjà vu\n" + script("p2", SEARCH).replace("\n", "  \r\n")
    write(tmp_path, {"p2.py": text.encode(encoding)})
    assert grader("check", "p2.py", cwd=tmp_path, PYTHONIOENCODING="cp437").returncode == 0
    assert "déjà vu" in (tmp_path / "reports/check/report.html").read_text("utf-8")


def test_a_students_folder_is_never_taken_for_a_shipped_assignment(tmp_path):
    write(tmp_path / "word-exists", DOUBLING)
    run = grader("kit", "starter", "--assignment", "word-exists", "--to", "out", cwd=tmp_path)
    assert (tmp_path / "out" / "exists.py").exists()
    assert "./word-exists" in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_watch_checks_again_on_save_and_open_opens_the_report(doubling, tmp_path):
    write(
        tmp_path,
        {
            "double.py": "def double(n):\n    return n\n",
            "browser": '#!/bin/sh\necho "$1" > opened\n',
        },
    )
    (tmp_path / "browser").chmod(0o755)
    command = [
        sys.executable,
        "-m",
        "grader",
        "check",
        "double.py",
        "--assignment",
        doubling,
        "--watch",
        "--open",
    ]
    environment = plain_environment() | {"BROWSER": str(tmp_path / "browser")}
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=hear_ctrl_c,
    ) as process:
        try:
            for score in ("0 / 10", "10 / 10"):
                lines = iter(process.stdout.readline, "")
                assert next(line for line in lines if line.startswith("Score")).startswith(
                    f"Score: {score}"
                )
                next(line for line in lines if line.startswith("Watching"))
                write(tmp_path, {"double.py": RIGHT})
            process.send_signal(signal.SIGINT)
            assert process.wait() == 0
        finally:
            process.kill()
    assert (tmp_path / "opened").read_text().strip().endswith("reports/check/report.html")


def test_full_marks_appear_only_when_earned():
    assert rounded(Fraction(29999, 1000), Fraction(30)) == 29.99
    assert rounded(Fraction(20, 3), Fraction(10)) == 6.67
    assert rounded(Fraction(30), Fraction(30)) == 30


def test_each_student_gets_a_page_of_their_own_inside_the_folder():
    paths = report_paths(["s1", "Ab", "aB", "../x", "con", "é", "è"])
    assert paths["s1"] == "students/s1.html"
    assert len({path.lower() for path in paths.values()}) == 7
    assert all(path.count("/") == 1 and path != "students/con.html" for path in paths.values())


def test_what_was_stored_in_format_1_still_opens(tmp_path):
    """tests/data/format_1 is never rewritten: a later format gets a folder of its own."""
    stored = shutil.copytree(DATA / "format_1", tmp_path / "stored")
    export = grader("export", "canvas", "--roster", "roster.csv", "--to", "upload.csv", cwd=stored)
    assert export.returncode == 0
    assert (stored / "upload.csv").read_text().splitlines()[-1].endswith(",9")
    before = students_in(stored / "reports")
    assert grader("grade", "class", "--assignment", "assignment", cwd=stored).returncode == 0
    assert {name: s["score"] for name, s in students_in(stored / "reports").items()} == {
        name: s["score"] for name, s in before.items()
    }
