import json
import zipfile

from ci_samples import CRASHES_ON_LINE_3, RIGHT, WRONG, commands, grader, within, write

from grader.ci.actions import MAX_STEP_SUMMARY_BYTES, add_to_summary


def places(output):
    return sorted(line.partition("title=")[0] for line in commands(output))


def on_actions(tmp_path, arithmetic, *arguments, cwd):
    return grader(
        *(*arguments, "--assignment", arithmetic, "--out", tmp_path / "out"),
        cwd=cwd,
        GITHUB_ACTIONS="true",
        GITHUB_WORKSPACE=tmp_path / "workspace",
        GITHUB_STEP_SUMMARY=tmp_path / "summary.md",
    )


def test_annotations_name_real_files_and_students_issue_no_command(tmp_path, arithmetic):
    cell = {"cell_type": "code", "source": CRASHES_ON_LINE_3, "metadata": {}, "outputs": []}
    notebook = json.dumps({"nbformat": 4, "cells": [cell]})
    shouts = "def negate(n):\n    raise ValueError('\\n::notice::forged\\n##[error]forged')\n"
    negate = {"negate.py": RIGHT["negate.py"]}
    repository = write(tmp_path / "workspace/checkout", {".git/HEAD": ""})
    source = write(
        repository / "submissions",
        within("al", negate)
        | within("alice", WRONG)
        | within("zoe\u0308, b/src", WRONG)
        | within("notebook", negate | {"work.ipynb": notebook})
        | within("shouts", RIGHT | {"negate.py": shouts}),
    )
    with zipfile.ZipFile(source / "al/work.zip", "w") as archive:
        archive.writestr("double.py", CRASHES_ON_LINE_3)
    write(tmp_path, {"summary.md": "An earlier command's text"})
    done = on_actions(tmp_path, arithmetic, "grade", repository, cwd=tmp_path)
    assert places(done.stdout + done.stderr) == [
        "::error ",
        "::error file=submissions/alice/double.py,line=3,",
        "::error file=submissions/notebook/work.ipynb,",
        "::error file=submissions/shouts/negate.py,line=2,",
        "::error file=submissions/zoe\u0308%2C b/src/double.py,line=3,",
    ]
    assert "##[" not in done.stdout
    summary = (tmp_path / "summary.md").read_text("utf-8")
    assert summary.startswith("An earlier command's text\n## ") and "5 students" in summary


def test_a_file_from_an_lms_download_is_found_behind_its_prefix(tmp_path, arithmetic):
    names = ["studentone_1001_501_double.py", "studenttwo_1002_502_double.py"]
    write(tmp_path / "workspace/download", dict.fromkeys(names, CRASHES_ON_LINE_3))
    done = on_actions(tmp_path, arithmetic, "grade", "download", cwd=tmp_path / "workspace")
    assert places(done.stdout)[2:] == [f"::error file=download/{name},line=3," for name in names]


def test_check_annotates_from_any_folder_and_only_under_actions(tmp_path, arithmetic):
    folder = write(tmp_path / "workspace/week4", WRONG)
    for paths in ([], ["double.py"]):
        done = on_actions(tmp_path, arithmetic, "check", *paths, cwd=folder)
        assert places(done.stdout) == ["::error file=week4/double.py,line=3,"]
    done = grader("check", "--assignment", arithmetic, cwd=folder)
    assert (done.returncode, commands(done.stdout)) == (1, [])


def test_the_summary_never_outgrows_its_limit_or_fails_the_run(tmp_path, monkeypatch, capsys):
    summary = tmp_path / "summary.md"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    for _ in range(2):
        add_to_summary("x" * 600_000)
    assert summary.stat().st_size <= MAX_STEP_SUMMARY_BYTES
    assert "no room" in summary.read_text()
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path))
    add_to_summary("text")
    assert "was not written" in capsys.readouterr().err
