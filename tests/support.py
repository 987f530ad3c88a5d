"""What the tests share: the shipped assignments, small programs, and the command."""

import json
import os
import re
import signal
import subprocess
import sys
import textwrap
from functools import cache
from pathlib import Path

import pytest

from grader.kinds.loading import load_assignment
from grader.run.policy import Sandbox
from grader.run.selftest import containment

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "tests" / "data"
A4 = "csci1105-a4"
ASSIGNMENT_OF = {
    "p1": A4,
    "p2": A4,
    "p3": A4,
    "word_counter": "word-counter",
    "exists": "word-exists",
}
shipped = cache(load_assignment)

SEARCH = """\
def findHorizontally(puzzle, word):
    for r in range(len(puzzle)):
        for c in range(len(puzzle) - len(word) + 1):
            letters = "".join(puzzle[r][c:c + len(word)])
            if letters == word:
                return {"row": r, "column": c, "direction": DIR_R}
            if letters[::-1] == word:
                return {"row": r, "column": c + len(word) - 1, "direction": DIR_L}
    return None
"""
DOUBLING = {
    "assignment.yaml": """\
name: doubling
problems:
  - id: double
    function: double
    cases:
      - {args: [2], returns: 4}
      - {args: [7]}
      - {args: [987654], hidden: true}
    random: {count: 20, values: [{int: [0, 99]}]}
""",
    "reference/double.py": "def double(n):\n    return 2 * n\n",
}


def problem_of(problem_id):
    return next(p for p in shipped(ASSIGNMENT_OF[problem_id]).suite.problems if p.id == problem_id)


def reference(problem_id):
    text = (ROOT / "reference" / ASSIGNMENT_OF[problem_id] / f"{problem_id}.py").read_text()
    return re.sub(r"(?m)^DIR_.*\n", "", text).lstrip()


def starter(problem_id):
    return (
        ROOT / "testcases" / ASSIGNMENT_OF[problem_id] / "starters" / f"{problem_id}.py"
    ).read_text()


def script(problem_id, code):
    """The code in the place of the starter's empty function."""
    return re.sub(r"(?ms)^def .*?^    pass\n", lambda _: code, starter(problem_id))


def samples(verdict):
    return sorted(ROOT.glob(f"testcases/*/solutions/{verdict}/*/*.py"))


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1


def kinds(result):
    return [finding["kind"] for finding in result["findings"]]


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def grader(*arguments, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "grader", *map(str, arguments)],
        cwd=cwd,
        env=plain_environment() | environment,
        capture_output=True,
        text=True,
    )


def plain_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("GITHUB_")}


def hear_ctrl_c():
    """For `preexec_fn`: a test run in the background would pass on its deafness to SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def students_in(folder):
    return {s["id"]: s for s in json.loads((folder / "results.json").read_text())["students"]}


def pythons():
    """Other interpreters to try, which GRADER_PYTHONS lists. By default, this one."""
    return os.environ.get("GRADER_PYTHONS", sys.executable).split(os.pathsep)


def shared(*parts):
    if "GRADER_SHARED" not in os.environ:
        pytest.skip("GRADER_SHARED does not name the folder of course material")
    return Path(os.environ["GRADER_SHARED"], *parts)


@cache
def _has_full_sandbox():
    return containment(Sandbox()) == "full"


def require_full_sandbox():
    if not _has_full_sandbox():
        pytest.skip("this machine lacks Landlock or seccomp")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def plain_python(folder, text, stdin=""):
    """What a student sees who runs the file."""
    path = write(folder, {"answer.py": text}) / "answer.py"
    command = [sys.executable, "-S", path]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=folder)


def notebook(*cells):
    """A cell is its source, or that and the language that VS Code has recorded for it."""
    made = [
        {"cell_type": "code", "source": cell}
        if isinstance(cell, str)
        else {
            "cell_type": "code",
            "source": cell[0],
            "metadata": {"vscode": {"languageId": cell[1]}},
        }
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "cells": made})


def graded_class(folder, assignment, files, *options):
    """Each student's first problem. `assignment` is a name, or the files of one."""
    if isinstance(assignment, dict):
        assignment = write(folder / "assignment", assignment)
    write(folder / "class", files)
    run = grader("grade", "class", "--assignment", assignment, *options, cwd=folder)
    assert run.returncode == 0, run.stdout + run.stderr
    students = students_in(folder / "reports")
    return {
        name: next((p for p in s["problems"] if p["file"]), s["problems"][0])
        for name, s in students.items()
    }


def scores(results):
    return {name: result["score"] for name, result in results.items()}


def write_exercise(folder, keys, reference, files=()):
    """A format 2 assignment with one problem, `p`. Its keys start on line 4 of the YAML."""
    keys = textwrap.indent(textwrap.dedent(keys).strip("\n"), "    ")
    spec = f"format: 2\nproblems:\n  - id: p\n{keys}\n"
    return write(folder, {"assignment.yaml": spec, "reference/p.py": reference, **dict(files)})


def first(result):
    return result["findings"][0]


def cache_entries(results):
    """The names of the graded programs that a results folder keeps."""
    return [path.name for path in results.glob(".cache/*") if len(path.name) == 40]
