"""A term, from the first download to the last upload."""

import csv
from contextlib import nullcontext
from datetime import datetime

import pytest
from click.testing import CliRunner
from downloads import Attempt, blackboard, brightspace, canvas, moodle, save_folder
from lms_stand_ins import STAND_INS, Brightspace, Canvas, MoodleWorksheet
from support import edit, grader, students_in, write

from grader.cli.export import export
from grader.course.folders import CourseGrading
from grader.course.publishing import publish_term
from grader.course.reading import read_course
from grader.grading.class_run import RunOptions
from grader.run.policy import Sandbox

HEADER = "action,student,problem,value,comment\n"
PEOPLE = {1: ("One", "Student"), 2: ("Two", "Student"), 3: ("Three", "Student")}
RIGHT = "def double(n):\n    return n + n\n"
HALF = "def double(n):\n    return n + n if n < 3 else n\n"
LAB = {
    "lab/assignment.yaml": "format: 2\nscoring: per-case\nproblems:\n  - id: double\n"
    "    function: double\n    cases: [{args: [1]}, {args: [2]}, {args: [3]}, {args: [4]}]\n",
    "lab/reference/double.py": RIGHT,
}
# The second is listed first, as slip days go by the due times.
ASSIGNMENTS = """\
assignments:
  - {name: lab2, assignment: lab, source: downloads/2, due: 2026-01-20 23:59 UTC}
  - {name: lab1, assignment: lab, source: downloads/1, due: 2026-01-10 23:59 UTC, weight: 3}
"""
LATE = "late: {penalty: 10%, slip_days: 2}\n"


def handed_in(number, day, text=RIGHT, **more):
    name = " ".join(PEOPLE.get(number, ("Four", "Student"))[::-1])
    return Attempt(number, name, {"double.py": text}, datetime(2026, 1, day, 12), **more)


@pytest.fixture
def course(tmp_path):
    """Writes a course from its keys, its roster and each lab's download."""

    def make(keys, site, *downloads):
        roster = "roster: gradebook.csv\n" if site else ""
        write(tmp_path, LAB | {"course.yaml": roster + keys + ASSIGNMENTS})
        write(tmp_path, {"gradebook.csv": site.export()} if site else {})
        for number, files in enumerate(downloads, 1):
            save_folder(files, tmp_path / "downloads" / str(number))
        return tmp_path

    return make


def run(folder):
    """Returns the names of the assignments that were graded."""
    graded = []
    options = RunOptions(1, False, None, False)
    grading = CourseGrading(
        options, Sandbox(), lambda *_: nullcontext(int), lambda name, _: graded.append(name)
    )
    publish_term(read_course(folder), grading)
    return graded


def table(folder):
    with (folder / "reports/term.csv").open(encoding="utf-8-sig") as file:
        return {row[0]: " ".join(cell or "-" for cell in row[2:]) for row in csv.reader(file)}


def uploaded(lms, site, out):
    to = out.parent / "upload.csv"
    done = CliRunner().invoke(export, [lms, "--out", out, "--to", to], catch_exceptions=False)
    site.upload(to.read_bytes())
    return done.output


def test_the_sample_term_goes_from_new_to_an_upload(tmp_path):
    assert grader("new", "term", "--kind", "course", cwd=tmp_path).returncode == 0
    done = grader("course", "term", "--jobs", 1, cwd=tmp_path)
    assert (done.returncode, "lab4: left out" in done.stdout) == (0, True)
    rows = table(tmp_path / "term")
    assert rows["id"] == "lab1 lab2 lab3 slip_days_left total"
    assert (rows["s001"], rows["s002"]) == ("100 100 100 2 100", "100 90 100 0 100")
    page = (tmp_path / "term/reports/index.html").read_text()
    assert "Five, Student <small>s005</small>: nothing for the last 2" in page
    assert "Slipping</span> Three, Student" in page
    page = (tmp_path / "term/reports/lab2/students/s002.html").read_text()
    assert "1 spent on this assignment, and 0 of 2 left" in page
    upload = grader(
        "export", "blackboard", "--out", "reports", "--to", "up.csv", cwd=tmp_path / "term"
    )
    assert upload.returncode == 0
    assert '"s002","A002","10","9","20"' in (tmp_path / "term/up.csv").read_text()


def test_a_change_reaches_the_later_assignments_and_only_what_changed_is_graded(course):
    site = STAND_INS["blackboard"](PEOPLE, lab1=100, lab2=20)
    first = blackboard([handed_in(1, 11), handed_in(2, 13), handed_in(3, 10)])
    second = blackboard([handed_in(1, 23), handed_in(2, 21)])
    folder = course(LATE + "extensions: {A0002: 1 day, nobody: 1 day}\n", site, first)
    assert (run(folder), table(folder)["id"]) == (["lab1"], "lab1 slip_days_left total")
    save_folder(second, folder / "downloads/2")
    assert (run(folder), run(folder)) == (["lab2"], [])
    assert [*table(folder).values()][1:] == ["80 100 0 95", "100 100 0 100", "0 100 2 75"]
    assert (
        "course.yaml:3: &#34;nobody&#34; matches no one"
        in (folder / "reports/index.html").read_text()
    )

    write(folder, {"reports/lab1/overrides.csv": HEADER + "extend,user1,,1 day,\n"})
    uploaded("blackboard", site, folder / "reports/lab2")
    assert students_in(folder / "reports/lab2")["user1"]["slip_days_spent"] == 2
    assert table(folder)["user1"] == "90 100 0 97.5"

    changed = next(name for name in first if "user3" in name and name.endswith(".py"))
    write(folder / "downloads/1", {changed: HALF, changed.replace("double", "other"): RIGHT})
    assert (run(folder), table(folder)["user3"]) == (["lab1"], "0 - 2 -")
    site.items["lab1"].marks[3] = 7
    write(folder, {"gradebook.csv": site.export()})
    assert "Mark pending" in uploaded("blackboard", site, folder / "reports")
    assert site.shares("lab1") == {1: 100, 2: 100, 3: 7}
    assert site.shares("lab2") == {1: 90, 2: 100, 3: 0}


def test_the_best_attempt_counts_and_namesakes_get_no_zero(course):
    people = PEOPLE | {4: PEOPLE[3]}
    site = Brightspace(people, **{"Lab 1": 10, "Lab 2": 10})
    attempts = [handed_in(1, 9), handed_in(1, 10, HALF), handed_in(2, 9, HALF), handed_in(2, 16)]
    folder = course(
        "counts: best\nlate: {penalty: 10%}\n", site, brightspace([*attempts, handed_in(3, 9)])
    )
    run(folder)
    assert [table(folder)[f"A000{n}"] for n in people] == ["100 0 100", "50 0 50", "- 0 -", "- 0 -"]
    uploaded("brightspace", site, folder / "reports")
    assert site.shares("Lab 1") == {1: 100, 2: 50}


def test_an_earlier_attempt_that_needs_a_person_is_not_passed_over(course):
    unmarked = handed_in(1, 8, "def double(n):\n    import sympy\n    return int(sympy.S(n) * 2)\n")
    site = Brightspace(PEOPLE, **{"Lab 1": 10, "Lab 2": 10})
    folder = course("counts: best\n", site, brightspace([unmarked, handed_in(1, 9, HALF)]))
    run(folder)
    assert table(folder)["A0001"] == "- 0 -"
    page = (folder / "reports/lab1/index.html").read_text()
    assert "Another, of 2026-01-08 12:00" in page and "other one: This program needs sympy" in page
    write(folder, {"reports/lab1/overrides.csv": HEADER + "set,A0001,double,10,\n"})
    run(folder)
    assert table(folder)["A0001"] == "100 0 100"


def test_canvas_has_no_times_and_an_emailed_answer_stands(course):
    site = Canvas(PEOPLE, lab1=100)
    folder = course(LATE, site, canvas([handed_in(1, 1, late=True)]), canvas([handed_in(1, 1)]))
    run(folder)
    assert [*table(folder).items()][1:3] == [("1", "100 100 2 100"), ("2", "0 0 2 0")]
    assert "gives no times of handing in" in (folder / "reports/index.html").read_text()
    write(folder, {"emailed/2/double.py": RIGHT})
    write(folder, {"reports/lab1/overrides.csv": HEADER + "received,1,,2026-01-13 09:00,\n"})
    options = "--student", 2, "--assignment", "lab", "--out", "reports/lab1", "--jobs", 1
    assert grader("grade", "emailed", *options, cwd=folder).returncode == 0
    assert run(folder) == ["lab1"]
    assert [*table(folder).values()][1:3] == ["100 90 0 92.5", "0 100 2 75"]
    uploaded("canvas", site, folder / "reports")
    assert site.shares("lab1") == {1: 90, 2: 100, 3: 0}
    assert site.shares("lab2 (out of 10)") == {1: 100, 2: 0, 3: 0}


@pytest.mark.parametrize("site", [None, MoodleWorksheet(PEOPLE, lab1=10)])
def test_moodles_students_are_followed_though_their_numbers_change(course, site):
    second = handed_in(1, 1, HALF)._replace(number=71)
    folder = course("", site, moodle([handed_in(1, 1), handed_in(2, 1)]), moodle([second]))
    run(folder)
    assert [*table(folder).values()][1:3] == ["50 100 0 87.5", "0 100 0 75"]


def test_a_failure_leaves_no_old_table_and_names_the_assignment(course):
    folder = course("", None, {"s1/double.py": RIGHT, "s2/double.py": RIGHT})
    run(folder)
    assert "such as reports/lab2" in grader("grade", "downloads/1", cwd=folder).stderr
    edit(folder / "lab/assignment.yaml", "cases", "case")
    done = grader("course", folder)
    assert (done.returncode, done.stderr.startswith("grader: lab1: ")) == (2, True)
    assert not (folder / "reports/term.csv").exists()


def test_nobody_gets_a_zero_who_is_excused_or_may_be_in_a_canvas_group(course):
    site = Canvas(PEOPLE, lab1=10, lab2=10)
    site.items["lab1"].marks[3] = "EX"
    first = canvas([handed_in(1, 1), handed_in(2, 1)])
    second = canvas([handed_in(1, 1)._replace(name="Team A"), handed_in(3, 1, HALF)])
    run(folder := course("", site, first, second))
    assert [*table(folder).values()][1:] == ["100 100 0 100", "- 100 0 -", "50 excused 0 50"]
    uploaded("canvas", site, folder / "reports")
    assert site.shares("lab2") == {1: 100, 3: 50}
