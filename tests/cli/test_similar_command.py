"""`grader similar`, as an instructor runs it."""

import json
import shutil

import pytest
from similar_samples import DISGUISED, ORIGINAL, honest, results_folder
from support import DATA, grader, notebook, write

COPIED = {**honest(4), "first": ORIGINAL, "second": DISGUISED}
DOWNLOAD = {f"download/{student}/p1.py": text for student, text in COPIED.items()}


def stored(folder):
    return json.loads((folder / "similar.json").read_text())


def flagged(folder):
    return [(pair["a"], pair["b"]) for pair in stored(folder)["pairs"] if pair["flagged"]]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.xdist_group("class")
def test_the_sample_class_shows_a_case_and_students_see_nothing_of_it(graded_samples, tmp_path):
    shutil.copytree(graded_samples, tmp_path, dirs_exist_ok=True)
    before = files_in(tmp_path)
    run = grader("similar", "--out", tmp_path, GITHUB_ACTIONS="true")
    assert (run.returncode, run.stderr) == (0, "")
    assert "1 pair in 1 group" in run.stdout
    assert "student-" not in run.stdout
    first = stored(tmp_path)["pairs"][0]
    assert flagged(tmp_path) == [(first["a"], first["b"])] == [("student-02", "student-03")]
    assert first["problem"] == "p3"
    assert {"code", "answers", "comments", "unused"} <= set(first["evidence"])
    changed = {path.name for path, data in files_in(tmp_path).items() if before.get(path) != data}
    assert changed == {"index.html", "similar.json", "similar.html"}
    assert 'href="similar.html"' in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_every_run_gives_the_same_files(tmp_path):
    results_folder(tmp_path, COPIED)
    grader("similar", "--out", tmp_path, PYTHONHASHSEED="1")
    first = files_in(tmp_path)
    grader("similar", "--out", tmp_path, PYTHONHASHSEED="2")
    assert files_in(tmp_path) == first
    scores = [pair["score"] for pair in stored(tmp_path)["pairs"]]
    assert scores == sorted(scores, reverse=True)
    assert 1 > scores[0] > 0.5 > scores[1]


def test_results_from_before_starters_were_kept(tmp_path):
    folder = shutil.copytree(DATA / "format_1", tmp_path / "old")
    folder = next(folder.rglob("results.json")).parent
    run = grader("similar", "--out", folder)
    assert run.returncode == 0
    assert "Grade again" in run.stderr
    assert "Grade again" in (folder / "similar.html").read_text(encoding="utf-8")
    assert flagged(folder) == []


def test_earlier_terms_and_files_found_online(tmp_path):
    now = results_folder(tmp_path / "now", {**honest(4), "second": DISGUISED})
    earlier = results_folder(tmp_path / "terms" / "2025", {"first": ORIGINAL, "other": ORIGINAL})
    results_folder(earlier / "earlier" / "2025-03-01_120000", {"first": ORIGINAL})
    online = {
        "site/WIDE.PY": ORIGINAL.replace("\n", "\r\n").encode("utf-16"),
        "book.ipynb": notebook("%matplotlib inline", ORIGINAL),
        "damaged.ipynb": "{",
        "picture.py": b"\x89PNG\r\n",
    }
    write(tmp_path / "online", online)
    assert grader("similar", "--out", now, "--also", earlier).returncode == 0
    assert sorted(flagged(now)) == [("second", "2025/first"), ("second", "2025/other")]
    grader("similar", "--out", now, "--also", earlier.parent)
    assert sorted(flagged(now)) == [("second", "terms/2025/first"), ("second", "terms/2025/other")]
    run = grader("similar", "--out", now, "--also", tmp_path / "online")
    assert sorted(flagged(now)) == [
        ("second", "online/book.ipynb"),
        ("second", "online/site/WIDE.PY"),
    ]
    assert "damaged.ipynb was left out" in run.stderr
    assert "picture.py was left out: it is a picture" in run.stderr


def test_a_file_that_cannot_be_compared_is_named(tmp_path):
    odd = {"large": ORIGINAL * 100, "deep": f"x = {'(' * 300}1{')' * 300}"}
    run = grader("similar", "--out", results_folder(tmp_path, COPIED | odd))
    assert "p1.py of large was not compared: it has more than 60,000 characters." in run.stderr
    assert "p1.py of deep was not compared: it is nested too deeply." in run.stderr
    assert [each["student"] for each in stored(tmp_path)["skipped"]] == ["large", "deep"]
    assert flagged(tmp_path) == [("first", "second")]


@pytest.mark.parametrize(
    ("arguments", "files", "message"),
    [
        (["--out", "nowhere"], {}, "Run `grader grade` first"),
        (["--also", "nowhere"], {}, "does not exist"),
        (["--also", "reports"], {}, "holds this class's own work"),
        (["--also", "."], {}, "holds this class's own work"),
        (["--also", "download"], DOWNLOAD, "holds this class's own work"),
        (["--also", "notes"], {"notes/a.txt": ""}, "no results.json and no Python file"),
        (["--given", "notes"], {"notes/a.txt": ""}, "no Python file"),
        ([], {"reports/similar.json": '{"format": 2}'}, "has format 2"),
    ],
)
def test_a_call_that_cannot_work_writes_nothing(tmp_path, arguments, files, message):
    results_folder(tmp_path / "reports", COPIED)
    before = files_in(write(tmp_path, files))
    run = grader("similar", *arguments, cwd=tmp_path)
    assert run.returncode == 2
    assert message in run.stderr
    assert files_in(tmp_path) == before
