"""The same 20 cases for each script, run by hand, by pytest, and by check50."""

import json
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.classes import ASSIGNMENT
from grader.kinds.loading import load_assignment

RUNS = 20
Cases = dict[str, list[tuple[str, str]]]  # by problem: (input, output)

_PYTEST = """
import json, pathlib, subprocess, sys, pytest
HERE = pathlib.Path(__file__).parent
CASES, SCRIPTS = json.loads((HERE / "cases.json").read_text())

@pytest.mark.parametrize("case", range(20))
@pytest.mark.parametrize("script", SCRIPTS)
def test_script(script, case):
    stdin, expected = CASES[pathlib.Path(script).stem][case]
    run = subprocess.run([sys.executable, script], input=stdin, capture_output=True, text=True)
    assert run.stdout.split() == expected.split()
"""
_CHECK50 = """
@check50.check()
def {name}():
    "{name}"
    program = check50.run({command!r})
    program.stdin({stdin!r}.rstrip(), prompt=False)
    if program.stdout().split() != {expected!r}.split():
        raise check50.Failure("differs")
"""


def named_cases() -> Cases:
    return {
        problem.id: [(case.setting.stdin, case.checks[-1].output) for case in problem.named[:RUNS]]
        for problem in load_assignment(ASSIGNMENT).suite.problems
    }


def by_hand(scripts: Sequence[Path], cases: Cases, jobs: int) -> None:
    def run(script: Path, stdin: str) -> None:
        subprocess.run([sys.executable, script], input=stdin.encode(), capture_output=True)

    with ThreadPoolExecutor(jobs) as pool:
        runs = [pool.submit(run, s, stdin) for s in scripts for stdin, _ in cases[s.stem]]
    for each in runs:
        each.result()


def with_pytest(scripts: Sequence[Path], cases: Cases, jobs: int, folder: Path) -> None:
    folder.mkdir()
    (folder / "cases.json").write_text(json.dumps([cases, list(map(str, scripts))]))
    (folder / "test_class.py").write_text(_PYTEST)
    command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "-n", str(jobs)]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if " passed" not in run.stdout:
        raise RuntimeError(f"pytest did not run:\n{run.stdout}{run.stderr}")


def with_check50(scripts: Sequence[Path], cases: Cases, folder: Path) -> None:
    """One student after another: check50 spreads each one's checks over the cores itself."""
    folder.mkdir()
    (folder / ".cs50.yml").write_text("check50: true\n")
    checks = [
        _CHECK50.format(
            name=f"{p}_{n}", command=f"{sys.executable} {p}.py", stdin=stdin, expected=expected
        )
        for p in cases
        for n, (stdin, expected) in enumerate(cases[p])
    ]
    (folder / "__init__.py").write_text("import check50\n" + "".join(checks))
    command = [sys.executable, "-m", "check50", "--dev", str(folder), "-o", "json"]
    for student in sorted({script.parent for script in scripts}):
        run = subprocess.run(command, cwd=student, capture_output=True, text=True)
        if '"passed": true' not in run.stdout:
            raise RuntimeError(f"check50 did not run:\n{run.stdout}{run.stderr}")
