"""The store keeps the automatic results as graded, and nothing outdated passes for current."""

import json
import shutil

import pytest
from support import DATA, DOUBLING, grader, students_in, write

from grader.errors import UnusableError
from grader.marks.settling import settle
from grader.report.overview import concerns_of
from grader.store import results_file
from grader.store.decisions import read_decisions
from grader.store.publishing import Snapshot, settle_and_publish
from grader.store.review_state import ReviewState

RIGHT = DOUBLING["reference/double.py"]


@pytest.mark.parametrize(
    ("stored", "final", "automatic"),
    [
        ("format_1/reports", [10, 9], [10, 6.3]),
        ("reviewed_1", [19, 10], [None, 8]),
        ("reviewed_2", [19, 10], [None, 8]),
    ],
)
def test_a_stored_folder_gives_its_marks_again(tmp_path, stored, final, automatic):
    folder = shutil.copytree(DATA / stored, tmp_path / "reports")
    before = results_file.load(folder)
    assert [each["score"] for each in before.results["students"]] == final
    assert [each["score"] for each in before.automatic] == automatic
    assert not any(each["adjustments"] for each in before.automatic)
    again = settle(before.automatic, read_decisions(folder)).students
    for student, stored_student in zip(again, before.results["students"], strict=True):
        assert student == stored_student
        assert concerns_of(student) == concerns_of(stored_student) == []
    settle_and_publish(folder, before.results | {"students": before.automatic}, Snapshot())
    after = results_file.load(folder)
    assert (after.results["students"], after.automatic) == (again, before.automatic)


def test_keys_that_scripts_look_for_are_there_only_where_they_apply(tmp_path):
    folder = shutil.copytree(DATA / "reviewed_1", tmp_path / "reports")
    stored = results_file.load(folder)
    settle_and_publish(folder, stored.results | {"students": stored.automatic}, Snapshot())
    rows = [row for s in students_in(folder).values() for p in s["problems"] for row in p["rubric"]]
    assert {row.get("manual", "absent") for row in rows} == {True, "absent"}


@pytest.mark.parametrize("change", [{"revision": 99}, {"format": 2}])
def test_newer_results_are_refused(tmp_path, change):
    document = json.loads((DATA / "reviewed_2/results.json").read_text()) | change
    write(tmp_path, {"results.json": json.dumps(document)})
    with pytest.raises(UnusableError, match="Upgrade grader"):
        results_file.load(tmp_path)


def test_the_stored_state_of_a_review_opens():
    state = ReviewState(DATA / "reviewed_2", None)
    assert state.hides_names and len(state.done) == 1


def test_a_regrade_leaves_nothing_that_shows_the_old_results(tmp_path, doubling):
    def regrade():
        return grader("grade", "class", "--assignment", doubling, cwd=tmp_path).stdout

    out = tmp_path / "reports"
    write(tmp_path / "class", {f"{name}/double.py": RIGHT for name in ("one", "two", "gone")})
    regrade()
    assert grader("similar", cwd=tmp_path).returncode == 0
    made = ["similar.html", "similar.json", "exports/canvas-upload.csv", "students/gone.html"]
    write(out, {made[2]: "marks", "exports/notes.txt": "mine", "starters/old/old.py": ""})
    regrade()
    assert all((out / name).exists() for name in made) and not (out / "starters/old").exists()

    shutil.rmtree(tmp_path / "class/gone")
    shutil.rmtree(out / ".cache")
    assert "grader similar" in regrade()
    (kept,) = (out / "earlier").iterdir()
    assert [((out / n).exists(), (kept / n).exists()) for n in made] == [(False, True)] * 4
    assert 'href="similar.html"' not in (out / "index.html").read_text()
    assert (out / "exports/notes.txt").read_text() == "mine"
