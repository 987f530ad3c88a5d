"""Sample programs, and the commands that the CI tests run."""

import json
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
A4 = PROJECT / "testcases" / "csci1105-a4"
A4_RIGHT = {
    "p1.py": (A4 / "solutions/right/p1/check_then_write.py").read_text("utf-8"),
    "p2.py": (A4 / "solutions/right/p2/join_and_find.py").read_text("utf-8"),
    "p3.py": (A4 / "solutions/right/p3/zip_transpose.py").read_text("utf-8"),
}
A4_WRONG_P2 = (A4 / "solutions/wrong/p2/misses_far_edge.py").read_text("utf-8")

# A private assignment that is quick to grade. Its name comes from its folder.
HIDDEN_NUMBER, HIDDEN_NAME = "987654", "the secret case"
ASSIGNMENT = {
    "assignment.yaml": f"""\
format: 1
title: Arithmetic
problems:
  - id: double
    function: double
    points: 4
    cases:
      - {{args: [1]}}
      - {{args: [2]}}
      - {{args: [0]}}
      - {{name: {HIDDEN_NAME}, args: [{HIDDEN_NUMBER}], hidden: true}}
  - id: negate
    function: negate
    points: 2.5
    cases:
      - {{args: [1]}}
      - {{args: [-3]}}
""",
    "reference/double.py": "def double(number):\n    return number + number  # the reference\n",
    "reference/negate.py": "def negate(number):\n    return 0 - number  # the reference\n",
}
RIGHT = {
    "double.py": "def double(n):\n    return 2 * n\n",
    "negate.py": "def negate(n):\n    return -n\n",
}
CRASHES_ON_LINE_3 = "def double(n):\n    if n == 2:\n        return n // 0\n    return 2 * n\n"
WRONG = {**RIGHT, "double.py": CRASHES_ON_LINE_3}
FAILS_HIDDEN_CASE = {**RIGHT, "double.py": "def double(n):\n    return 2 * n % 1000\n"}
UNCLEAR = {
    "negate.py": RIGHT["negate.py"],
    "one.py": RIGHT["double.py"],
    "other.py": CRASHES_ON_LINE_3,
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def run(*command, cwd, **variables):
    """Whatever CI service or pytest runs these tests must not show through."""
    outer = ("GITHUB_", "PYTEST_", "GIT_", "PYTHONSAFEPATH")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(outer)}
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment | {"PYTHONUTF8": "1"} | {k: str(v) for k, v in variables.items()},
        capture_output=True,
        encoding="utf-8",
    )


def grader(*arguments, cwd, **variables):
    return run(sys.executable, "-m", "grader", *arguments, cwd=cwd, **variables)


def git(repository, *arguments):
    identity = ("-c", "user.name=Staff", "-c", "user.email=staff@example.edu")
    done = run("git", *identity, *arguments, cwd=repository, GIT_CONFIG_GLOBAL=os.devnull)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(repository, files=None):
    write(repository, files or {})
    if not (repository / ".git").exists():
        git(repository, "init")
    git(repository, "add", "--all")
    git(repository, "commit", "--allow-empty", "--message", "Hand in")
    return git(repository, "rev-parse", "HEAD")


def within(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def scores(folder):
    results = json.loads((folder / "results.json").read_bytes())
    return {student["id"]: student["score"] for student in results["students"]}


def commands(output):
    """The lines that a GitHub runner would obey."""
    return [line for line in output.splitlines() if line.lstrip().startswith("::") or "##[" in line]
