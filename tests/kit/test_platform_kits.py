"""The Gradescope and Classroom 50 kits, each run in a copy of its platform's folders."""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from ci_samples import (
    A4_RIGHT,
    A4_WRONG_P2,
    FAILS_HIDDEN_CASE,
    HIDDEN_NAME,
    HIDDEN_NUMBER,
    RIGHT,
    UNCLEAR,
    WRONG,
    commands,
    grader,
    run,
    write,
)
from support import ROOT, pythons, write_exercise

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="both platforms run Linux")
CLASSROOM = {
    "CLASSROOM": "intro",
    "ASSIGNMENT": "arithmetic",
    "SUBMISSION_TAG": "submit/2026-01-05T13-05-09Z-1a2b3c4",
    "COMMIT_URL": "https://example.edu/commit",
    "RELEASE_URL": "https://example.edu/release",
    "REVIEW_URL": "https://example.edu/review",
}


@pytest.fixture(scope="module")
def kits(tmp_path_factory, arithmetic):
    folder = tmp_path_factory.mktemp("kits")
    for kind in (("gradescope", "--to", "."), ("github", "--classroom50", "--to", "classroom")):
        done = grader("kit", *kind, "--assignment", arithmetic, cwd=folder)
        assert done.returncode == 0, done.stderr
    run(sys.executable, "-m", "venv", "--without-pip", "bare", cwd=folder)
    return folder


@pytest.fixture
def root():
    """Not under tmp_path, which no other user may enter."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def unpack(archive, root, files):
    with zipfile.ZipFile(archive) as kit:
        kit.extractall(root / "source")
        for script in ("setup.sh", "run_autograder"):
            (root / "source" / script).chmod(kit.getinfo(script).external_attr >> 16 & 0o777)
    shutil.copy(root / "source/run_autograder", root)
    write(root, {"submission_metadata.json": "{}"})
    write(root / "submission", files)


def autograde(root, python_folder):
    path = f"{python_folder}{os.pathsep}{os.environ['PATH']}"
    assert run(root / "source/setup.sh", cwd=root, PATH=path).returncode == 0
    done = run(root / "run_autograder", cwd=root, AUTOGRADER_ROOT=root, PATH=path)
    assert done.returncode == 0, done.stderr
    results = json.loads((root / "results/results.json").read_bytes())
    assert isinstance(results["score"], int | float)
    assert results["output_format"] == results["test_output_format"] == "text"
    assert results["stdout_visibility"] == "hidden"
    for test in results.get("tests", []):
        assert test.keys() <= {"name", "score", "max_score", "status", "output", "visibility"}
        assert test["status"] in ("passed", "failed") and test["visibility"] == "visible"
    return results, done.stdout + done.stderr


def test_gradescope_runs_tests_on_a_python_without_pytest(tmp_path, root, kits):
    example = ROOT / "grader/authoring/examples/gradescope"
    built = grader("kit", "gradescope", "--assignment", example, "--to", "a.zip", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    unpack(
        tmp_path / "a.zip", root, {"initials.py": (example / "reference/initials.py").read_text()}
    )
    results, log = autograde(root, kits / "bare/bin")
    assert results["score"] == 10, log


def test_gradescope_gives_the_marks_that_check_gives(tmp_path, root, kits):
    assert grader("kit", "gradescope", "--to", "a4.zip", cwd=tmp_path).returncode == 0
    unpack(tmp_path / "a4.zip", root, {"p1.py": A4_RIGHT["p1.py"], "p2.py": A4_WRONG_P2})
    results, log = autograde(root, kits / "bare/bin")
    grader("check", root / "submission", "--out", "out", cwd=tmp_path)
    (student,) = json.loads((tmp_path / "out/results.json").read_bytes())["students"]
    assert [test["score"] for test in results["tests"]] == [p["score"] for p in student["problems"]]
    assert [test["status"] for test in results["tests"]] == ["passed", "failed", "failed"]
    assert 10 < results["score"] == student["score"] < 20
    assert "Expected:" in results["tests"][1]["output"] and "Traceback" not in log


@pytest.mark.skipif("GRADER_PYTHONS" not in os.environ, reason="it installs packages")
def test_on_another_python_a_kit_fetches_its_own_with_the_libraries(tmp_path, root):
    version = "import sys, numpy\ndef f(n):\n    return int(numpy.sum([n, sys.version_info[1]]))\n"
    folder = write_exercise(
        tmp_path / "a", "function: f\ncases: [{args: [1]}, {args: [2]}]", version
    )
    for kind in (("gradescope", "--to", "."), ("github", "--classroom50", "--to", "classroom")):
        assert grader("kit", *kind, "--assignment", folder, cwd=tmp_path).returncode == 0
    answer = {"p.py": version.replace("sys.version_info[1]", str(sys.version_info[1]))}
    others = Path(pythons()[0]).parent
    unpack(tmp_path / "autograder.zip", root, answer)
    assert autograde(root, f"{others}{os.pathsep}{Path(sys.executable).parent}")[0]["score"] == 10
    checkout = write(tmp_path / "checkout", {"p.py": version})
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = tmp_path / "classroom/autograder.py"
    done = run(pythons()[0], script, cwd=checkout, PATH=path, TMPDIR=root, **CLASSROOM)
    assert json.loads((checkout / "result.json").read_bytes())["score"] == 1000, done.stderr


def test_gradescope_counts_a_hidden_case_and_names_it_only_to_staff(root, kits):
    unpack(kits / "autograder.zip", root, FAILS_HIDDEN_CASE)
    results, log = autograde(root, kits / "bare/bin")
    assert results["score"] < 6.5 and HIDDEN_NAME in log
    assert HIDDEN_NAME not in json.dumps(results) and HIDDEN_NUMBER not in json.dumps(results)


@pytest.mark.parametrize(
    "files", [UNCLEAR, {"negate.py": RIGHT["negate.py"], "double.pdf": b"%PDF-1.4"}]
)
def test_gradescope_shows_a_pending_problem_with_no_score(root, kits, files):
    unpack(kits / "autograder.zip", root, files)
    results, _ = autograde(root, kits / "bare/bin")
    pending, graded = results["tests"]
    assert "score" not in pending and "PENDING" in pending["name"] and graded["score"] == 2.5
    assert results["output"].startswith("NOT A FINAL MARK") and results["extra_data"]["pending"]


def test_gradescope_keeps_the_fallback_when_the_grader_fails(root, kits):
    unpack(kits / "autograder.zip", root, RIGHT)
    (root / "source/engine/grader/grading/examiner.py").unlink()
    results, log = autograde(root, kits / "bare/bin")
    assert results["output"].startswith("NOT GRADED") and "The grader failed" in log


@pytest.mark.parametrize("changes_user", [True, False])
def test_with_no_landlock_or_audit_hook_it_is_the_change_of_user_that_guards(
    root, kits, changes_user
):
    new_enough = "/usr/bin/python3 -c 'import sys; assert sys.version_info >= (3, 10)'"
    if os.geteuid() != 0 or run("sh", "-c", new_enough, cwd=root).returncode:
        pytest.skip("it needs root and the system's own Python 3.10 or later, as on Gradescope")
    places = {
        root / "source/assignment/arithmetic/reference/double.py": "r",
        root / "results/results.json": "a",
        root / "submission_metadata.json": "r",
    }
    opens = {str(path): mode for path, mode in places.items()}
    program = f"""\
def double(n):
    opened = 0
    for path, mode in {opens!r}.items():
        try:
            open(path, mode).close()
            opened += 1
        except PermissionError:
            pass
    raise ValueError(f"opened={{opened}}")
"""
    unpack(kits / "autograder.zip", root, RIGHT | {"double.py": program})
    start = f"""\
import pathlib, sys
sys.path.insert(0, str(pathlib.Path(__file__).parent))
from grader.ci import gradescope
if not {changes_user}:
    gradescope.give_up_root = lambda: False
gradescope.main(*map(pathlib.Path, sys.argv[1:]), gradescope.Sandbox(landlock=False, audit_hook=False))
"""  # noqa: E501
    write(root, {"source/engine/start.py": start})
    version = run("/usr/bin/python3", "-V", cwd=root).stdout.split()[1].rpartition(".")[0]
    write(root, {"source/needs.json": json.dumps({"python": version, "libraries": []})})
    results, _ = autograde(root, "/usr/bin")
    assert f"opened={0 if changes_user else len(places)}" in results["tests"][0]["output"]
    assert results["tests"][1]["status"] == "passed"


def classroom(kits, checkout, files, **variables):
    write(checkout, {"result.json": '{"score": 650}', "README.md": "", **files})
    script = kits / "classroom/autograder.py"
    return run(kits / "bare/bin/python", script, cwd=checkout, GITHUB_ACTIONS="true", **variables)


@pytest.mark.parametrize(
    ("files", "passed"), [(RIGHT, [True, True]), (WRONG, [False, True]), ({}, [False, False])]
)
def test_classroom50_writes_a_result_that_meets_the_contract(tmp_path, kits, files, passed):
    done = classroom(kits, tmp_path, files, **CLASSROOM)
    assert done.returncode == 0, done.stderr
    result = json.loads((tmp_path / "result.json").read_bytes())
    tests = result.pop("tests")
    assert result == {
        "schema": "classroom50/result/v1",
        "classroom": "intro",
        "assignment": "arithmetic",
        "submission": CLASSROOM["SUBMISSION_TAG"],
        "commit": CLASSROOM["COMMIT_URL"],
        "release": CLASSROOM["RELEASE_URL"],
        "review": CLASSROOM["REVIEW_URL"],
        "score": sum(test["score"] for test in tests),
        "max-score": 650,
    }
    assert [test["passed"] for test in tests] == passed
    for test in tests:
        assert type(test["score"]) is type(test["max-score"]) is int and test["test-name"]
        assert test["passed"] == (test["score"] == test["max-score"]) and test["score"] >= 0
    assert len(commands(done.stdout)) == passed.count(False)
    assert "public checks only" in (tmp_path / "release-body.md").read_text("utf-8")


@pytest.mark.parametrize(("files", "earned"), [(UNCLEAR, 250), ({"work.pdf": b"%PDF-1.4"}, 0)])
def test_classroom50_keeps_the_other_marks_while_one_is_pending(tmp_path, kits, files, earned):
    """On any other exit status, the platform records 0/0 and replaces the release's text."""
    assert classroom(kits, tmp_path, files, **CLASSROOM).returncode == 0
    result = json.loads((tmp_path / "result.json").read_bytes())
    assert (result["score"], result["max-score"]) == (earned, earned)
    pending = result["tests"][0]
    assert "PENDING" in pending.pop("test-name")
    assert pending == {"passed": False, "score": 0, "max-score": 0}
    assert (tmp_path / "release-body.md").read_text("utf-8").startswith("NOT A FINAL MARK")


def test_classroom50_is_public_so_it_never_gets_the_full_grader(tmp_path, kits):
    assert {path.name for path in (kits / "classroom").iterdir()} == {
        "autograder.py",
        "check.pyz",
        "needs.json",
    }
    done = grader("kit", "github", "--classroom50", "--staff", "a.whl", "--to", ".", cwd=tmp_path)
    assert done.returncode == 2 and not any(tmp_path.iterdir())
