"""`grade` and `export` settle marks with the same function, so they cannot disagree."""

import shutil

import pytest
import report_samples as samples
from support import DATA, DOUBLING, graded_class, grader, students_in, write

from grader.errors import UnusableError
from grader.export.exporting import export_results
from grader.report.overview import standing
from grader.store import results_file
from grader.store.publishing import Snapshot, settle_and_publish

HEADER = "action,student,problem,value,comment\n"
STYLE = {"id": "style", "title": "Style", "score": 0, "max_score": 2, "passed": 0, "total": 0}


@pytest.mark.parametrize("file", ["reports/overrides.csv", "mine.csv"])
def test_an_export_has_the_decisions_as_they_are_now(tmp_path, file):
    write(tmp_path, {file: f"{HEADER}adjust,1002,,-1,\n"})
    options = ["--overrides", file] * (file == "mine.csv")
    graded_class(tmp_path, DOUBLING, {"1002/double.py": DOUBLING["reference/double.py"]}, *options)

    roster = DATA / "format_1" / "roster.csv"

    def exported():
        run = grader("export", "canvas", "--roster", roster, "--to", "upload.csv", cwd=tmp_path)
        return (tmp_path / "upload.csv").read_text().split(",")[-1].strip(), run.stderr

    mark, warnings = exported()
    assert (mark, "changed" in warnings.replace("unchanged", "")) == ("9", False)
    write(tmp_path, {file: f"{HEADER}adjust,1002,,-3,\n"})
    mark, warnings = exported()
    assert (mark, "1002: 9 / 10, now 7 / 10" in warnings) == ("7", True)
    reports = tmp_path / "reports"
    assert students_in(reports)["1002"]["score"] == 7
    assert ",7,10," in (reports / "grades.csv").read_text("utf-8")
    assert "3 points taken off" in (reports / "students" / "1002.html").read_text("utf-8")
    assert [students_in(kept)["1002"]["score"] for kept in reports.glob("earlier/*")] == [9]
    (tmp_path / file).unlink()
    mark, warnings = exported()
    assert (mark, "is gone" in warnings) == ("7", True)


@pytest.fixture
def folder(tmp_path):
    """A class as `grade` leaves it, with nothing decided."""
    by_hand = samples.passed("p2", rubric=[STYLE | {"manual": True}], score=8.0)
    problems = {
        "right": samples.passed("p2"),
        "repairable": samples.uncompiled("p2"),
        "unclear": samples.unrun("p2", "needs_review", "Two files differ."),
        "styled": by_hand,
    }
    students = [
        samples.student(key, key, [problem], identity={"username": key})
        for key, problem in problems.items()
    ]
    folder = write(tmp_path / "reports", {"overrides.csv": HEADER})
    settle_and_publish(folder, samples.results(students), Snapshot())
    return folder


def upload(folder, *rows, file="overrides.csv", **options):
    write(folder, {file: HEADER + "\n".join(rows)})
    done = export_results("blackboard", folder, folder.parent / "upload.csv", **options)
    lines = done.files[0].read_text().replace('"', "").splitlines()[1:]
    return dict(line.split(",") for line in lines), "\n".join(done.warnings)


@pytest.mark.parametrize("route", ["no roster", "roster", "empty roster", "feedback"])
def test_everyone_whose_mark_is_pending_or_provisional_is_named(folder, route):
    students = results_file.load(folder).results["students"]
    listed = [student["id"] for student in students] if route == "roster" else []
    roster = write(folder.parent, {"roster.csv": "\n".join(["Username", *listed])}) / "roster.csv"
    done = export_results(
        "feedback" if route == "feedback" else "blackboard",
        folder,
        folder.parent / "upload",
        roster if route.endswith("roster") and route != "no roster" else None,
    )
    warnings = "\n".join(done.warnings)
    assert "repairable: p2 has 0, and would have 6" in warnings
    if route == "empty roster":
        assert "unclear: pending" in warnings and "styled: pending" in warnings
    else:
        assert "unclear: no mark yet for p2" in warnings
        assert "styled: to be marked by hand; the automatic part is 8" in warnings
        assert [s["id"] in warnings for s in students] == [
            standing(s) != "graded" for s in students
        ]


def test_once_all_is_decided_no_one_is_named_as_waiting(folder):
    write(folder, {"markers/one.csv": f"{HEADER}mark,styled,p2 style,1,\n"})
    marks, warnings = upload(folder, "decline,repairable,p2,,", "set,unclear,,5,")
    assert marks == {"right": "10", "repairable": "0", "unclear": "5", "styled": "9"}
    assert "styled: pending (automatic 8), now 9" in warnings
    assert "Provisional" not in warnings and "is pending" not in warnings


@pytest.mark.parametrize("file", ["overrides.csv", "markers/one.csv"])
def test_a_bad_row_stops_an_export_as_it_stops_a_run(folder, file):
    with pytest.raises(UnusableError, match=r"csv:3: unknown action"):
        upload(folder, "adjust,right,,-1,", "ajdust,right,,-2,", file=file)
    assert not (folder.parent / "upload.csv").exists()
    assert upload(folder, "adjust,right,,-1,", "adjust,right,,-2,", file=file)[0]["right"] == "7"


def test_a_missing_problem_beside_an_unmatched_file_is_named(folder):
    student = samples.student(
        problems=[samples.unrun("p2", "missing", "No file.")],
        identity={"username": "s001"},
        candidates={"p2": [samples.problem(file="stray.py")]},
    )
    settle_and_publish(folder, samples.results([student]), Snapshot())
    assert standing(student) == "provisional"
    assert "p2 has no file, but these match no problem: stray.py" in upload(folder)[1]
    assert "stray.py" not in upload(folder, "decline,s001,p2,,")[1]


def test_a_row_that_is_ignored_is_reported(folder):
    assert '"rihgt" matches no one' in upload(folder, "adjust,rihgt,,-1,")[1]


def test_pages_that_cannot_be_brought_up_to_date_cost_no_mark(folder):
    (folder / "grades.csv").unlink()
    (folder / "grades.csv").mkdir()
    marks, warnings = upload(folder, "adjust,right,,-1,")
    assert marks["right"] == "9"
    assert "Cannot write" in warnings and "may not show the newest" in warnings


@pytest.mark.parametrize(
    ("rows", "mark", "warning"),
    [
        ("set,1002,,8,\n", "8", "1002: 9 / 10, now 8 / 10"),
        ("adjust,1001,,-1,\n", "9", "the marks are those of the last run"),
    ],
)
def test_results_that_do_not_name_their_overrides_file(tmp_path, rows, mark, warning):
    stored = shutil.copytree(DATA / "format_1", tmp_path / "stored")
    write(stored, {"reports/overrides.csv": HEADER + rows})
    places = (stored / name for name in ("reports", "upload.csv", "roster.csv"))
    done = export_results("canvas", *places)
    assert done.files[0].read_text().strip().endswith(f",{mark}")
    assert warning in done.warnings[0]
