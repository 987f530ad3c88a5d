"""The WebAssembly launcher. test_containment.py tries misbehaving programs in it too."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT, first, grader, kinds, students_in, write

from grader.cases import Limits, call_case
from grader.cli.authoring import KINDS
from grader.errors import UnusableError
from grader.grading.picks import graded_like_the_rest
from grader.run import wasm_build
from grader.run.policy import Sandbox
from grader.run.program import plain_program
from grader.run.runner import Runner
from grader.run.session import Session
from grader.store import results_file
from grader.values import pack, untag

KEYS = "function: f\ncases: [{args: [2]}, {args: [5]}]"
RIGHT = "def f(n):\n    return 2 * n\n"


def doing(*lines):
    return "def f(n):\n" + "".join(f"    {line}\n" for line in lines) + "    return 2 * n\n"


def called(text, limits):
    with Runner(Sandbox(wasm=True, audit_hook=False)) as runner:
        session = Session(runner, plain_program(text), limits)
        return session.run([call_case("f", pack([2]), "", "clean")])[0][0]


def test_habits_and_the_standard_library_work(exercise):
    grade = exercise(KEYS, RIGHT, wasm=True)
    for lines in (
        ["import os, sys", "os.system('cls')", "assert sys.maxsize > 10**18"],
        ["import asyncio", "asyncio.run(asyncio.sleep(60))"],
        ["import shelve, shutil", "shelve.open('a').close()", "shutil.copy2('a', 'b')"],
        ["import os", "print(open(0).read(), file=open(os.devnull, 'w'))"],
        ["import datetime, zoneinfo", "datetime.datetime.now(zoneinfo.ZoneInfo('Asia/Seoul'))"],
        ["n = " + " + ".join(["n"] + ["0"] * 1000), "{**{}, 1: f'{n!r:>{n}}'}"],
    ):
        assert grade(doing(*lines))["score"] == 10, lines


def test_what_cannot_run_there_is_pending_and_a_mistake_is_not(exercise):
    grade = exercise(KEYS, RIGHT, wasm=True)
    for need, lines in {
        "numpy": ["try: import numpy; numpy.pi", "except ImportError: return 0"],
        "threads": ["import threading", "threading.Thread().start()"],
        "32 bits": ["len(range(10**10))"],
        "thousands of files": ["for _ in range(2001): open('/dev/null').close()", "n = 0"],
        "os.getppid": ["from os import getppid"],
    }.items():
        result = grade(doing(*lines))
        assert result["score"] is None and need in first(result)["message"]
        assert "--portable" in first(result)["message"]
    assert grade("import numpy\n" + RIGHT)["score"] == 10
    old_name = doing("import unittest", "unittest.TestCase().assertEquals(1, 1)")
    assert grade(old_name)["score"] == (None if sys.version_info < (3, 12) else 0)
    for wrong in (
        doing("import maht"),
        "import numpy\n" + doing("n = 0"),
        doing("import os; os.x"),
    ):
        assert grade(wrong)["score"] == 0


def test_a_reference_that_cannot_run_there_is_refused(exercise):
    with pytest.raises(UnusableError, match=r"p needs numpy, .* WSL .*--portable"):
        exercise(KEYS, doing("import numpy"), wasm=True)


def test_the_reference_has_the_same_python_as_its_copy(exercise):
    reference = "def f(n):\n    return hash(n << 40), sum([0.1] * 10)\n"
    assert exercise(KEYS, reference, wasm=True)(reference)["score"] == 10


def test_every_build_has_the_same_hash_seed():
    seen = called("import sys\ndef f(n): return sys.flags.hash_randomization", Limits())
    assert untag(seen.value) == 0


def test_a_full_folder_or_a_blocked_program_is_stopped():
    filling = doing(
        "for name in range(60): open(str(name), 'wb').write(bytes(10**6))", "sum(range(10**9))"
    )
    assert called(filling, Limits(cpu_seconds=5, file_mb=1)).stop == "output_limit"
    blocked = doing("import select", "select.select([], [], [], 30)")
    assert called(blocked, Limits(cpu_seconds=0.05)).stop == "timeout"


def test_a_stopped_build_leaves_nothing_and_two_at_once_make_one(tmp_path, monkeypatch):
    steps = []

    def step(work, *_):
        steps.append(work)
        if len(steps) == 2:
            raise KeyboardInterrupt
        (work / "python.wasm").touch()

    monkeypatch.setattr(wasm_build, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(wasm_build, "carried_files", lambda _: {})
    monkeypatch.setattr(wasm_build, "_step", step)
    with pytest.raises(KeyboardInterrupt):
        wasm_build.built.__wrapped__()
    assert not any(path.is_dir() for path in tmp_path.iterdir())
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(lambda _: wasm_build.built.__wrapped__(), range(2))
    assert one == other and one.is_dir() and len(steps) == 4


def test_the_two_options_exclude_each_other():
    run = grader("doctor", "--wasm", "--portable")
    assert run.returncode == 2 and "not both" in run.stderr


def marks(folder, *arguments):
    run = grader("grade", *arguments, "--no-cache", cwd=folder)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Containment: full" in run.stdout or "--wasm" not in arguments
    return {
        name: [(p["status"], p["exact_score"], p["checks"], kinds(p)) for p in student["problems"]]
        for name, student in students_in(folder / "reports").items()
    }


@pytest.mark.slow
def test_some_of_the_sample_class_get_the_same_marks(tmp_path):
    for number in (1, 2, 4, 7):
        name = f"student-{number:02}"
        shutil.copytree(ROOT / "student_submissions" / name, tmp_path / "class" / name)
    assert marks(tmp_path, "class", "--wasm") == marks(tmp_path, "class")


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=[pytest.mark.slow] * (kind != "pytest")) for kind in KINDS]
)
def test_each_example_gets_the_same_marks(tmp_path, kind):
    folder = ROOT / "grader/authoring/examples" / kind
    name = next(folder.glob("reference/*.py")).name
    for path in folder.glob("solutions/*/*/*.py"):
        is_tests = path.name.startswith("test_")
        if is_tests == (kind == "student-tests"):
            write(tmp_path, {f"class/{path.stem}/{'test_' * is_tests}{name}": path.read_text()})
    arguments = "class", "--assignment", shutil.copytree(folder, tmp_path / "assignment")
    if library := {"plot": "matplotlib", "table": "pandas"}.get(kind):
        run = grader("grade", *arguments, "--wasm", cwd=tmp_path)
        assert run.returncode == 2 and f"needs {library}" in run.stderr
        return
    expected = marks(tmp_path, *arguments)
    assert "passed" in {problems[0][0] for problems in expected.values()}
    assert marks(tmp_path, *arguments, "--wasm") == expected


def test_a_file_that_is_picked_later_runs_where_the_class_did(doubling, tmp_path):
    threaded = (
        "def double(n):\n    import threading\n    threading.Thread().start()\n    return n + n\n"
    )
    write(tmp_path / "class/s1", {"a.py": threaded, "b.py": "def double(n):\n    return n\n"})
    options = "--assignment", doubling, "--wasm", "--jobs", 1
    assert grader("grade", "class", *options, cwd=tmp_path).returncode == 0
    heading, automatic, _ = results_file.load(tmp_path / "reports")
    picks = {"s1": {"double": "a.py"}}
    (student,) = graded_like_the_rest(heading, automatic, picks, tmp_path / "reports")
    assert student["matchings"][0]["problems"][0]["status"] == "needs_review"
