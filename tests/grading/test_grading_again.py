"""A second run into one results folder loses nothing, and says what it changed."""

import csv
import shutil
from datetime import datetime

import pytest
from downloads import Attempt, brightspace, canvas, save_folder
from lms_stand_ins import Canvas
from support import DOUBLING, edit, grader, students_in, write

from grader.marks.settling import settle
from grader.store import results_file
from grader.store.decisions import read_decisions

HEADER = "action,student,problem,value,comment\n"
RIGHT = "def double(n):\n    return n + n\n"
WRONG = "def double(n):\n    return n + n + (n == 7)\n"
pytestmark = pytest.mark.xdist_group("again")


def grade(course, *options, source="class"):
    run = grader("grade", source, "--assignment", "doubling", "--jobs", 1, *options, cwd=course)
    assert run.returncode == 0, run.stderr
    return " ".join(run.stdout.split())


def marks(course, folder="reports"):
    return {key: student["score"] for key, student in students_in(course / folder).items()}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    write(course / "doubling", DOUBLING)
    work = {1: RIGHT, 2: WRONG, 3: RIGHT.replace("):", ")")}
    attempts = [Attempt(n, f"Student {n}", {"double.py": text}) for n, text in work.items()]
    save_folder(canvas(attempts), course / "class")
    assert "last run" not in grade(course)
    return course


@pytest.fixture
def course(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "course")


def test_each_run_says_whose_marks_changed_and_keeps_what_it_replaced(course):
    grade(course)
    shutil.rmtree(course / "reports/earlier")  # The copy of the course has moved.
    assert "No one's mark has changed" in grade(course)
    assert not (course / "reports/earlier").exists()
    before = marks(course)
    edit(course / "doubling/assignment.yaml", "      - {args: [7]}\n", "")
    output = grade(course)
    now = marks(course)
    assert now["2"] > before["2"]
    assert "Changed since the last run (1 student):" in output
    assert f"(2): {before['2']:g} / 10, now {now['2']:g} / 10" in output
    (kept,) = (course / "reports/earlier").iterdir()
    assert marks(course, kept) == before
    assert f"{before['2']:g} / 10" in (kept / "changes.csv").read_text("utf-8-sig")


def test_an_overrides_file_stays_in_use_until_another_is_named(course):
    write(course, {"mine.csv": HEADER + "adjust,1,,-2,\n"})
    grade(course, "--overrides", "mine.csv")
    write(course, {"reports/overrides.csv": HEADER + "adjust,1,,-5,\n"})
    output = grade(course)
    assert marks(course)["1"] == 8
    assert "mine.csv, as in the last run" in output and "do not count" in output
    (course / "mine.csv").unlink()
    assert "mine.csv, is gone" in grade(course)
    assert marks(course)["1"] == 5


@pytest.mark.parametrize("lose", [lambda path: path.write_text(""), lambda path: path.unlink()])
def test_overrides_that_are_dropped_are_named(course, lose):
    write(course, {"reports/overrides.csv": HEADER + "comment,1,double,,Neat.\n"})
    assert "no longer apply" not in grade(course)
    lose(course / "reports/overrides.csv")
    assert "no longer apply: student1 (1): comment double" in grade(course)
    assert "Neat." in max((course / "reports/earlier").glob("*/results.json")).read_text()


def test_a_source_that_replaces_the_class_draws_a_warning(course):
    before = marks(course)
    write(course, {"late/2/double.py": RIGHT})
    output = grade(course, source="late")
    assert "2 of the 3 students" in output and "--student" in output
    assert marks(course, max((course / "reports/earlier").iterdir())) == before


def test_student_regrades_some_and_keeps_the_rest(course):
    before = students_in(course / "reports")
    write(course, {"late/2/double.py": RIGHT, "late/1/double.py": WRONG})
    output = grade(course, "--student", "002", source="late")
    now = students_in(course / "reports")
    assert (now["1"], now["3"], now["2"]["score"]) == (before["1"], before["3"], 10)
    assert now["2"]["identity"] == before["2"]["identity"]
    assert "Graded now: 1. Kept from an earlier run: 2." in output

    edit(course / "doubling/assignment.yaml", "[7]", "[8]")
    assert "The assignment has changed" in grade(course, "--student", "1", "--student", "3")
    assert "has changed since 2 had their work graded" in grade(course, "--student", "1")
    refused = grader("grade", "class", "--assignment", "doubling", "--student", 9, cwd=course)
    assert (refused.returncode, '"9" matches no one' in refused.stderr) == (2, True)


def test_a_resubmission_stands_until_the_download_has_newer_work(course):
    write(course, {"late/2/double.py": RIGHT, "late/4/double.py": RIGHT})
    grade(course, "--student", 2, "--student", 4, source="late")
    edit(course / "doubling/assignment.yaml", "function: double", "function: double\n    points: 5")
    assert "the newer stands for 2 (from" in grade(course)
    assert marks(course) == {"1": 5, "2": 5, "3": 0, "4": 5}
    write(course, {"late/2/double.py": "# The folder is used again, for other work."})
    grade(course)
    assert marks(course)["2"] == 5
    write(course, {"class/student2_2_50009_double.py": "def double(n):\n    return 0\n"})
    assert "The last mark of 2 was for the work in" in grade(course)
    assert marks(course)["2"] == 0


def test_an_older_download_replaces_nothing_unless_the_student_is_named(course):
    write(
        course, {"old/student1_1_40001_double.py": WRONG, "old/student2_2_50009_double.py": RIGHT}
    )
    assert "the newer stands for 1 (from" in grade(course, source="old")
    assert marks(course) == {"1": 10, "2": 10}
    grade(course, "--student", 1, source="old")
    assert marks(course)["1"] < 10
    write(course, {"new/student2_2_60000_double.py": WRONG})  # their first work, handed in again
    grade(course, source="new")
    assert marks(course)["2"] < 10


def test_a_roster_is_given_once_and_an_absent_student_can_be_given_a_mark(course):
    site = Canvas({n: (f"Family{n}", "Student") for n in range(1, 6)}, doubling=100)
    write(course, {"gradebook.csv": site.export()})
    output = grade(course, "--roster", "gradebook.csv")
    assert "Handed in nothing (2 students): - Family4, Student (4)" in output
    (course / "gradebook.csv").unlink()
    write(course, {"reports/overrides.csv": HEADER + "set,user4,,7,On paper.\n"})
    assert "Handed in nothing (1 student)" in grade(course)
    assert "<h1>Family1, Student</h1>" in (course / "reports/students/1.html").read_text()
    grader("export", "canvas", "--column", "doubling", "--to", "upload.csv", cwd=course)
    site.upload((course / "upload.csv").read_bytes())
    assert site.shares("doubling") == {int(n): round(10 * m, 2) for n, m in marks(course).items()}
    assert (site.shares("doubling")[4], 5 in site.shares("doubling")) == (70, False)


def test_an_undecided_provisional_score_is_provisional_everywhere(course):
    def said():
        with (course / "reports/grades.csv").open(encoding="utf-8-sig") as file:
            row = list(csv.DictReader(file))[2]
        pages = [
            (course / "reports" / name).read_text() for name in ("index.html", "students/3.html")
        ]
        return (
            row["score"],
            row["status"],
            "1 student needs a person" in pages[0],
            "is provisional" in pages[1],
        )

    assert said() == ("0", "provisional", True, True)
    write(course, {"reports/overrides.csv": HEADER + "decline,3,double,,\n"})
    grade(course)
    assert said() == ("0", "graded", False, False)


def test_a_pick_counts_at_once_and_can_be_taken_back(course):
    on_time, late = datetime(2026, 1, 5, 12), datetime(2026, 1, 7, 12)
    attempts = [
        Attempt(1, "Student One", {"first.py": RIGHT}, on_time),
        Attempt(1, "Student One", {"second.py": WRONG}, late),
    ]
    save_folder(brightspace(attempts), course / "timed")
    policy = HEADER + "due,,,2026-01-05 23:59 UTC,\npenalty,,,10%,\n"

    def settled_with(rows):
        write(course, {"out/overrides.csv": rows})
        stored = results_file.load(course / "out").automatic
        return settle(stored, read_decisions(course / "out"))

    grade(course, "--out", "out", source="timed")
    (key,) = marks(course, "out")
    pick = f"pick,{key},double,first.py,\n"
    assert settled_with(HEADER + pick).students[0]["score"] == 10
    # Which files count decides when the work came in, and only the download tells that.
    assert "is late by their newest file" in settled_with(policy + pick).warnings[0]
    grade(course, "--out", "out", source="timed")
    assert marks(course, "out") == {key: 10}
    assert settled_with(policy).students[0]["score"] is None
    settled_with(f"{policy}pick,{key},double,third.py,\n")
    assert "matches none" in grade(course, "--out", "out", source="timed")
