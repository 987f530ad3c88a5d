"""What a case of steps costs beside a call, and a file of tests beside plain pytest."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.speed import JOBS, full_marks, grade, medians, row

STUDENTS, CASES, TESTS = 20, 400, 20
PROGRAM = """\
class Counter:
    def __init__(self, start):
        self.count = start

    def add(self, more):
        self.count += more

def total(start, more):
    counter = Counter(start)
    counter.add(more)
    return counter.count
"""
GENERATORS = f"""\
def calls(rng):
    for n in range({CASES}):
        yield "answers", [n, 7]

def steps(rng):
    for n in range({CASES}):
        yield {{"steps": [f"c = Counter({{n}})", "c.add(7)", "c.count"]}}
"""
TEST_FILE = "from counter import total\n" + "".join(
    f"def test_{n}():\n    assert total({n}, 7) == {n + 7}\n" for n in range(TESTS)
)
KEYS = {
    "calls": "function: total, generator: 'cases.py:calls'",
    "steps": "generator: 'cases.py:steps'",
    "tests": "tests: test_counter.py",
}


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def other_kinds(work: Path) -> None:
    shared = {"reference/counter.py": PROGRAM, "cases.py": GENERATORS, "test_counter.py": TEST_FILE}
    for name, keys in KEYS.items():
        spec = f"format: 2\nname: counter\nproblems: [{{id: counter, {keys}}}]\n"
        _write(work / name, shared | {"assignment.yaml": spec})
    source, copies = work / "counters", [work / "by-pytest" / str(n) for n in range(STUDENTS)]
    for number, copy in enumerate(copies):
        own = {"counter.py": f"# Student {number}\n{PROGRAM}"}
        _write(source / f"s{number}", own)
        _write(copy, own | {"test_counter.py": TEST_FILE})

    def graded_by(name: str) -> None:
        grade(source, "--no-cache", "--assignment", str(work / name))
        if full_marks(source) != STUDENTS:
            raise RuntimeError("The class did not score as it was built to.")

    def plain_pytest(folder: Path) -> None:
        # Without the plugins that happen to be installed, which would slow it down.
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        command = [sys.executable, "-m", "pytest", "-q"]
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)

    with ThreadPoolExecutor(JOBS) as pool:
        calls, steps, baseline, tests = medians(
            3,
            lambda: graded_by("calls"),
            lambda: graded_by("steps"),
            lambda: list(pool.map(plain_pytest, copies)),
            lambda: graded_by("tests"),
        )
    row(f"{STUDENTS} students, {CASES} calls each", calls)
    row("  as many cases of three steps", steps, f"{steps / calls:.2f} x")
    row(f"{STUDENTS} students, plain pytest on {TESTS} tests", baseline)
    row("  grader grade --no-cache", tests, f"{tests / baseline:.2f} x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        other_kinds(Path(folder))
