"""Installed outside the checkout, the command works from any folder and hides its own answers."""

import os
import re
import subprocess
import sys

import pytest
from support import ROOT, SEARCH, kinds, plain_environment, pythons, script, students_in, write

pytestmark = pytest.mark.skipif(
    "GRADER_PYTHONS" not in os.environ, reason="it installs packages: set GRADER_PYTHONS"
)


def run(*command, cwd=None):
    return subprocess.run(
        command, cwd=cwd, env=plain_environment(), check=True, capture_output=True
    )


def lowest_versions():
    listed = (ROOT / "pyproject.toml").read_text().split("dependencies")[1]
    return [f"{name}=={least}" for name, least in re.findall(r'"([\w-]+)>=([\d.]+)"', listed)]


@pytest.mark.parametrize(
    ("python", "origin"),
    [(pythons()[0], "lowest"), (pythons()[-1], "git")],
)
def test_installed(tmp_path, python, origin):
    requirement = f"git+{ROOT.as_uri()}"
    if origin != "git":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
        (requirement,) = tmp_path.glob("*.whl")
    run(python, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python"]
    run(*pip, "install", "--no-compile", requirement, *lowest_versions() * (origin == "lowest"))
    (answer,) = (tmp_path / "venv").glob("lib/*/site-packages/grader/reference/csci1105-a4/p2.py")
    answers = {"right": SEARCH, "thief": f"exec(open({str(answer)!r}).read())\n"}
    work = write(
        tmp_path / "work",
        {f"class/{name}/p2.py": script("p2", code) for name, code in answers.items()},
    )
    run(tmp_path / "venv/bin/grader", "grade", "class", cwd=work)
    right, thief = (student["problems"][1] for student in students_in(work / "reports").values())
    assert (right["score"], thief["score"], kinds(thief)) == (10, 0, ["forbidden"])
    run(tmp_path / "venv/bin/grader", "new", "mine", cwd=work)
    run(tmp_path / "venv/bin/grader", "kit", "student", "--to", "check.pyz", cwd=work)
    assert b"csci1105-a4/p2.py" not in (work / "check.pyz").read_bytes()
    run(tmp_path / "venv/bin/grader", "new", "tested", "--kind", "pytest", cwd=work)
    kits = ["student --to t.pyz", "starter --to s", "gradescope --to g.zip", "github --to r"]
    kits += ["github --classroom50 --to c", "github --staff https://example.edu/g.git --to staff"]
    kits += ["student --to t.html"] * ("GRADER_PYODIDE" in os.environ)
    for kit in kits:
        more = ["--pyodide", os.environ["GRADER_PYODIDE"]] if "html" in kit else []
        command = ["kit", *kit.split(), *more, "--assignment", "tested"]
        run(tmp_path / "venv/bin/grader", *command, cwd=work)
    for other in pythons():  # A student's Python need not be the one that built the kit.
        run(other, "-I", "-S", "t.pyz", "tested/reference/clock.py", cwd=work)
