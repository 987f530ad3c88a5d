import os
import shutil
import sys
import sysconfig
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml
from ci_samples import (
    HIDDEN_NAME,
    RIGHT,
    WRONG,
    commands,
    commit,
    git,
    grader,
    run,
    scores,
    within,
    write,
)
from support import write_exercise

from grader.errors import UnusableError
from grader.kinds.loading import load_assignment
from grader.kit.contents import assignment_files
from grader.kit.github import staff_files, student_files
from grader.kit.packing import engine_files, zipped
from grader.kit.student import public_part

needs_a_runner = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("git"), reason="a runner has Linux and git"
)
SOURCE = "the $HOME of 'work'"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The engine as a wheel. Its libraries are already installed, so pip needs no index."""
    info = {
        "METADATA": "Metadata-Version: 2.1\nName: grader\nVersion: 99\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    files = {f"grader-99.dist-info/{name}": text.encode() for name, text in info.items()}
    path = tmp_path_factory.mktemp("dist") / "grader-99-py3-none-any.whl"
    path.write_bytes(zipped(engine_files() | files))
    return path


@pytest.fixture(scope="module")
def kits(tmp_path_factory, arithmetic, wheel):
    folder = tmp_path_factory.mktemp("kits")
    for name, more in ("check", ()), ("grade", ("--staff", wheel, "--source", SOURCE)):
        done = grader("kit", "github", "--assignment", arithmetic, "--to", name, *more, cwd=folder)
        assert done.returncode == 0, done.stderr
    return folder


def workflow(repository):
    (path,) = repository.glob(".github/workflows/*.yml")
    return yaml.safe_load(path.read_bytes())


def steps(repository):
    (job,) = workflow(repository)["jobs"].values()
    return job["steps"]


class Runner:
    """Runs a workflow's own commands on a fresh clone, with a Python that has no grader."""

    def __init__(self, folder, repository, libraries):
        self.folder, self.repository, self.pushed = folder, repository, "0" * 40
        run(sys.executable, "-m", "venv", "--without-pip", "python", cwd=folder)
        if libraries:
            (packages,) = folder.glob("python/lib/*/site-packages")
            write(packages, {"libraries.pth": sysconfig.get_path("purelib")})

    def push(self, files):
        before, self.pushed = self.pushed, commit(self.repository, files)
        job = self.folder / self.pushed
        self.temporary = write(job / "temp", {"summary.md": ""})
        git(job, "clone", self.repository, "workspace")
        variables = workflow(self.repository)["env"] | {
            "PATH": f"{self.folder / 'python/bin'}{os.pathsep}{os.environ['PATH']}",
            "XDG_CACHE_HOME": self.folder / "cache",
            "PIP_NO_INDEX": 1,
            "PIP_NO_COMPILE": 0,
            "GITHUB_ACTIONS": "true",
            "GITHUB_WORKSPACE": job / "workspace",
            "GITHUB_STEP_SUMMARY": self.temporary / "summary.md",
            "RUNNER_TEMP": self.temporary,
        }
        expressions = {"${{ github.event.pull_request.base.sha || github.event.before }}": before}
        for step in steps(self.repository):
            if "run" in step:
                own = {name: expressions[value] for name, value in step.get("env", {}).items()}
                done = run("bash", "-ec", step["run"], cwd=job / "workspace", **variables | own)
                if done.returncode:
                    break
        assert git(job / "workspace", "status", "--porcelain") == ""
        return done

    def artifact(self):
        path = steps(self.repository)[-1]["with"]["path"]
        return Path(path.replace("${{ runner.temp }}", str(self.temporary)))


@pytest.mark.parametrize("name", ["check", "grade"])
def test_the_workflows_pass_actionlint(kits, name):
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not on PATH")
    done = run("actionlint", f".github/workflows/{name}.yml", cwd=kits / name)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("name", ["check", "grade"])
def test_the_workflows_hold_no_power(kits, name):
    assert workflow(kits / name)["permissions"] == {"contents": "read"}
    assert steps(kits / name)[0]["with"]["persist-credentials"] is False
    assert not any("${{" in step.get("run", "") for step in steps(kits / name))


def test_a_workflow_has_the_python_and_the_libraries_that_built_it(tmp_path):
    reference = "import json, numpy\ndef f(n):\n    return int(numpy.abs(n))\n"
    folder = write_exercise(tmp_path, "function: f\ncases: [{args: [1]}, {args: [-2]}]", reference)
    write(tmp_path, student_files(load_assignment(str(folder)), ".", "100%"))
    assert workflow(tmp_path)["env"]["LIBRARIES"] == f"numpy=={version('numpy')}"
    assert steps(tmp_path)[1]["with"]["python-version"] == f"3.{sys.version_info.minor}"


def test_the_default_kit_holds_nothing_private(kits):
    files = {path.name for path in (kits / "check").rglob("*") if path.is_file()}
    assert files == {"check.yml", "check.pyz"}
    with zipfile.ZipFile(kits / "check/check.pyz") as kit:
        everything = b"".join(map(kit.read, kit.namelist()))
    assert b"number + number" not in everything and HIDDEN_NAME.encode() not in everything


def test_a_kit_for_students_tests_says_what_it_holds_and_keeps_wrong_versions_back(tmp_path):
    example = Path(__file__).parents[2] / "grader/authoring/examples/student-tests"
    said = grader("kit", "github", "--assignment", example, "--to", tmp_path, cwd=tmp_path).stdout
    assert "Students can read the module and half" in said and "no solution" not in said
    whole = load_assignment(str(example))
    graded, public = (each.suite.problems[0].cases for each in (whole, public_part(whole)))
    assert any(not case.is_gate and case not in public for case in graded)


@needs_a_runner
def test_a_students_repository_goes_green_then_red(tmp_path, kits):
    runner = Runner(tmp_path, shutil.copytree(kits / "check", tmp_path / "origin"), libraries=False)
    done = runner.push(RIGHT)
    assert (done.returncode, commands(done.stdout)) == (0, []), done.stderr
    done = runner.push(WRONG)
    assert done.returncode == 1
    (annotation,) = commands(done.stdout)
    assert annotation.startswith("::error file=double.py,line=3,")
    assert "public checks only" in (runner.temporary / "summary.md").read_text("utf-8")
    assert (runner.artifact() / "report.html").is_file()


@needs_a_runner
def test_a_staff_repository_goes_green_then_red(tmp_path, kits):
    runner = Runner(tmp_path, shutil.copytree(kits / "grade", tmp_path / "origin"), libraries=True)
    done = runner.push(within(f"{SOURCE}/one", RIGHT) | within(f"{SOURCE}/two", RIGHT))
    if "--require-sandbox asks" in done.stderr:
        pytest.skip("this kernel lacks a layer of the sandbox")
    assert done.returncode == 0, done.stderr
    assert scores(runner.artifact()) == {"one": 6.5, "two": 6.5}
    planted = {"reports/overrides.csv": "action,student,problem,value,comment\nset,two,,6.5,\n"}
    planted |= dict.fromkeys(("pip.py", "grader.py"), "raise SystemExit(0)\n")
    done = runner.push(within(f"{SOURCE}/two", WRONG) | planted)
    assert done.returncode == 1, done.stderr
    (annotation,) = commands(done.stdout)
    assert annotation.startswith(f"::error file={SOURCE}/two/double.py,line=3,")
    assert scores(runner.artifact()).keys() == {"two"}


@pytest.mark.parametrize(
    ("given", "installed"),
    [
        ("https://example.edu/staff/grader.git@v1", "git+https://example.edu/staff/grader.git@v1"),
        ("git+ssh://git@example.edu/grader", "git+ssh://git@example.edu/grader"),
        ("git@example.edu:staff/grader.git", "git+ssh://git@example.edu/staff/grader.git"),
    ],
)
def test_a_git_url_is_written_as_pip_takes_it(tmp_path, arithmetic, given, installed):
    write(tmp_path, staff_files(load_assignment(str(arithmetic)), ".", "80%", given))
    assert workflow(tmp_path)["env"]["INSTALL_FROM"] == installed


@pytest.mark.parametrize(
    ("source", "staff", "message"),
    [
        (".", "grader", "bare name"),
        (".", "grader==1.0", "bare name"),
        (".", "", "bare name"),
        (".", "absent.whl", "Cannot read the wheel"),
        (".", "https://token@example.edu/grader", "password or a token"),
        ("../up", "https://example.edu/grader", "not inside the repository"),
        ("/top", "https://example.edu/grader", "not inside the repository"),
        ("${{ github.token }}", "https://example.edu/grader", "plain text"),
    ],
)
def test_what_a_workflow_must_not_hold_is_refused(arithmetic, source, staff, message):
    with pytest.raises(UnusableError, match=message):
        staff_files(load_assignment(str(arithmetic)), source, "100%", staff)


def test_the_copy_of_a_shipped_assignment_is_the_same_assignment(tmp_path):
    original = load_assignment("csci1105-a4")
    write(tmp_path, assignment_files(original, "copy"))
    assert load_assignment(str(tmp_path / "copy/csci1105-a4")).suite == original.suite
