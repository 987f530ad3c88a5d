import json
import pickle
import subprocess
import zipfile

import pytest
from support import (
    A4,
    DOUBLING,
    ROOT,
    SEARCH,
    grader,
    plain_environment,
    pythons,
    samples,
    script,
    shipped,
    students_in,
    write,
)

from grader.authoring.trials import try_all
from grader.cases import spread
from grader.intake.records import Source
from grader.run.policy import Sandbox

pytestmark = pytest.mark.xdist_group("kit")
PROBLEMS = ("p1", "p2", "p3")


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    path = tmp_path_factory.mktemp("kit") / "check.pyz"
    assert grader("kit", "student", "--to", path).returncode == 0
    return path


def run_kit(kit, folder, *arguments, python=None, cache=None):
    environment = plain_environment() | {"XDG_CACHE_HOME": str(cache or kit.parent / "cache")}
    command = [python or pythons()[0], "-I", "-S", kit, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def rows_of(verdict):
    """A sample for each problem at a time."""
    columns = [[path for path in samples(verdict) if path.parent.name == p] for p in PROBLEMS]
    return list(zip(*columns, strict=True))


@pytest.mark.parametrize("verdict", ["right", "wrong"])
def test_its_checks_agree_on_which_samples_pass(kit, verdict):
    """test_score_table shows that the whole grader gives each sample its folder's verdict."""
    with zipfile.ZipFile(kit) as archive:
        public = pickle.loads(archive.read("grader/assignment.pickle"))
    for problem, paths in zip(
        public.suite.problems, zip(*rows_of(verdict), strict=True), strict=True
    ):
        sources = [Source("a.py", script(problem.id, path.read_text())) for path in paths]
        for path, trial in zip(paths, try_all(public, problem, sources, Sandbox()), strict=True):
            assert bool(trial.faults) == (verdict == "wrong"), path


@pytest.mark.parametrize("python", pythons())
@pytest.mark.parametrize("verdict", ["right", "wrong"])
def test_it_runs_on_each_python(kit, tmp_path, python, verdict):
    for paths in spread(rows_of(verdict), 3):
        write(
            tmp_path,
            {
                f"{p}.py": script(p, path.read_text())
                for p, path in zip(PROBLEMS, paths, strict=True)
            },
        )
        run = run_kit(kit, tmp_path, python=python)
        statuses = {p["status"] for p in students_in(tmp_path / "reports/check")["you"]["problems"]}
        assert (run.returncode, statuses) == (
            (0, {"passed"}) if verdict == "right" else (1, {"failed"})
        ), paths
        assert "public checks only" in run.stdout


def test_it_holds_no_solution_and_no_hidden_case(kit):
    with zipfile.ZipFile(kit) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    everything = b"".join(files.values())
    assert not [name for name in files if name.endswith((".pyc", ".so", ".yaml"))]
    private = [
        *ROOT.glob(f"reference/{A4}/*.py"),
        *ROOT.glob(f"testcases/{A4}/*.py"),
        *samples("right"),
    ]
    for path in private:
        lines = [line for line in path.read_bytes().splitlines() if len(line.strip()) > 45]
        assert (
            path.name == "display.py"
            or sum(line in everything for line in lines) <= len(lines) // 5
        ), path
    for problem in shipped(A4).suite.problems:
        assert f"def {problem.kind.function}".encode() not in everything
        for case in problem.named:
            assert (case.setting.stdin.encode() in everything) != case.hidden
    guides = pickle.loads(files["grader/assignment.pickle"]).guides
    assert {name for guide in guides.values() for name in guide.bundle.files} == {"display.py"}


def test_it_shows_an_example_and_a_line_but_not_the_edit(kit, tmp_path):
    write(tmp_path, {"p2.py": script("p2", SEARCH.replace("- len(word) + 1", "- len(word)"))})
    assert run_kit(kit, tmp_path, "p2.py").returncode == 1
    results = json.loads((tmp_path / "reports/check/results.json").read_text())
    (finding,) = results["students"][0]["problems"][0]["findings"]
    assert finding["example"]["stdin"] == "A\nA\nSTOP!\n"
    assert finding["line"] and not finding["line_is_guess"]
    assert finding["for_instructor"] is None
    assert "public checks only" in (tmp_path / "reports/check/report.html").read_text()


def test_it_runs_with_a_damaged_cache_or_none(kit, tmp_path):
    write(tmp_path, {"p2.py": script("p2", SEARCH), "a-file": ""})
    assert run_kit(kit, tmp_path, "p2.py", cache=tmp_path / "a-file").returncode == 0
    assert run_kit(kit, tmp_path, "p2.py", "--portable", cache=tmp_path / "cache").returncode == 0
    next((tmp_path / "cache").rglob("runner.py")).unlink()
    assert run_kit(kit, tmp_path, "p2.py", cache=tmp_path / "cache").returncode == 0


def test_a_public_hook_cannot_take_a_private_one_along(tmp_path):
    hooks = "    valid: rules.py:f\n    reported_cells: rules.py:f\n"
    write(
        tmp_path,
        DOUBLING | {"assignment.yaml": DOUBLING["assignment.yaml"] + hooks, "rules.py": "f = id\n"},
    )
    run = grader("kit", "student", "--assignment", tmp_path, "--to", tmp_path / "check.pyz")
    assert (run.returncode, "a file of its own" in run.stderr) == (2, True)
