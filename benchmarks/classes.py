"""Builds classes out of the sample solutions: whole scripts, no two of them the same file."""

import re
from pathlib import Path

from grader.assignment.bundle import find_folder

ASSIGNMENT = "csci1105-a4"
PROBLEMS = ("p1", "p2", "p3")
_STUB = re.compile(r"^def .*?^    pass\n", re.MULTILINE | re.DOTALL)


def in_starter(starter: str, code: str) -> str:
    return _STUB.sub(lambda _: code.rstrip() + "\n", starter, count=1)


def write_class(folder: Path, students: int, half_wrong: bool) -> list[Path]:
    """In a half-wrong class, every other student has all three problems wrong."""
    assignment = find_folder(ASSIGNMENT)
    scripts = []
    for problem in PROBLEMS:
        starter = (assignment / "starters" / f"{problem}.py").read_text()
        for number in range(students):
            verdict = "wrong" if half_wrong and number % 2 else "right"
            samples = sorted((assignment / "solutions" / verdict / problem).glob("*.py"))
            sample = samples[(number // 2 if half_wrong else number) % len(samples)]
            script = folder / f"s{number:04}" / f"{problem}.py"
            script.parent.mkdir(parents=True, exist_ok=True)
            script.write_text(f"# Student {number}\n{in_starter(starter, sample.read_text())}")
            scripts.append(script)
    return scripts
