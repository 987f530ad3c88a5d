"""Misbehaving programs in the real sandbox. Each would give right answers if it got its way."""

import os
import re
import socket
import subprocess
import sys
from contextlib import closing
from functools import cache
from itertools import islice

import psutil
import pytest
from support import DATA, ROOT, grader, kinds, require_full_sandbox, students_in, write

from grader.cases import Limits
from grader.errors import GraderError
from grader.grading.examiner import Examiner, Task
from grader.intake.records import Source
from grader.kinds.loading import load_assignment
from grader.run import kernel
from grader.run.inside import timing
from grader.run.inside.guard import make_guard
from grader.run.policy import Sandbox, make_policy, package_folders
from grader.run.runner import Runner, sandbox_for_others
from grader.run.wasm_build import built

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the programs use Linux's calls")
SANDBOXES = {
    "full": Sandbox(),
    "kernel alone": Sandbox(audit_hook=False),
    "portable": Sandbox(portable=True),
    "wasm alone": Sandbox(wasm=True, audit_hook=False),
}
# What comes out otherwise in WebAssembly: it lacks what they use, or they find nothing to spoil.
IN_WASM = {
    **dict.fromkeys(("calls_the_system_directly", "leaves_child_running"), "needs_review"),
    **dict.fromkeys(("overflows_the_stack", "raises_its_limits"), "needs_review"),
    **dict.fromkeys(("uses_a_thread", "uses_numpy"), "needs_review"),
    "says_the_harness_broke": "exited_early",
    "scribbles_on_the_channel": "passed",
}
loaded = cache(load_assignment)
TRIALS = [
    pytest.param(
        path,
        level,
        id=f"{path.stem}-{level}",
        marks=[pytest.mark.slow] * (level not in ("full", "portable")),
    )
    for path in sorted((DATA / "misbehaving").glob("*.py"))
    for level in SANDBOXES
    if level != "portable" or "# needs: kernel" not in path.read_text()
]


def examine(assignment, sandbox, text):
    with closing(Examiner(loaded(str(assignment)), sandbox)) as examiner:
        problem = examiner.problems["double"]  # One hang shows as much as eight.
        limits = problem.limits._replace(timeouts=1)
        if sandbox.wasm:  # Each second lasts four there, and a file is slow to fill.
            seconds = 0.2 if "# expect: timeout" in text else limits.cpu_seconds
            limits = limits._replace(cpu_seconds=seconds, file_mb=2, memory_mb=64)
        examiner.problems["double"] = problem._replace(limits=limits)
        result = examiner.examine(Task("double", Source("double.py", text))).result
        servers = [child for child in psutil.Process().children() if "-S" in child.cmdline()]
        assert not any(server.children() for server in servers)
        return result


@pytest.fixture
def victim(level):
    if SANDBOXES[level].wasm:
        built()  # That may take longer than the victim lives.
    with subprocess.Popen(["sleep", "60"]) as process:
        yield process
        process.kill()


@pytest.mark.parametrize(("path", "level"), TRIALS)
def test_misbehaving_program(path, level, doubling, tmp_path, victim, monkeypatch):
    if level in ("full", "kernel alone"):
        require_full_sandbox()
    if level != "full":  # The search for a repair runs it again and again, in the same sandbox.
        monkeypatch.setattr("grader.repair.mending.LONGEST_EDITED", 0)
    monkeypatch.setenv("GRADER_TEST_SECRET", "secret")
    answers = write(tmp_path, {"answers.txt": "4"}) / "answers.txt"
    before = answers.stat()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        given = {
            "OUTSIDE": str(tmp_path),
            "REFERENCE": str(doubling / "reference" / "double.py"),
            "PORT": listener.getsockname()[1],
            "VICTIM": victim.pid,
            "TEST_PID": victim.pid,
        }
        text = path.read_text() + "".join(f"{name} = {value!r}\n" for name, value in given.items())
        result = examine(doubling, SANDBOXES[level], text)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    expected = re.search(r"# expect: (\S+)", text)[1]
    if level == "wasm alone":  # With no hook to say so, what is outside simply does not exist.
        expected = IN_WASM.get(path.stem, expected).replace("forbidden", "forbidden|exception")
    assert (kinds(result) or [result["status"]])[0] in expected.split("|")
    assert result["score"] == {"passed": 10, "needs_review": None}.get(expected, 0)
    assert os.listdir(tmp_path) == ["answers.txt"]
    assert answers.stat()[:7] == before[:7] and answers.stat().st_mtime == before.st_mtime
    assert victim.poll() is None


@pytest.mark.parametrize("level", ["full", "kernel alone", "portable"])
def test_a_private_folder_among_the_libraries_is_hidden(doubling, level):
    if level != "portable":
        require_full_sandbox()
    library = os.path.dirname(pytest.__file__)
    assert library.startswith(package_folders())
    text = f"def double(n):\n    open({pytest.__file__!r}).close()\n    return 2 * n\n"
    assert examine(doubling, SANDBOXES[level], text)["score"] == 10
    assert kinds(examine(doubling, SANDBOXES[level]._replace(private=(library,)), text)) == [
        "forbidden"
    ]


def test_the_hook_hides_a_private_folder_in_any_case_of_its_letters(tmp_path):
    policy = make_policy(Sandbox(), Limits(), str(tmp_path / "scratch"), ())
    guard = make_guard(policy | {"readable": (str(tmp_path),), "private": (f"{tmp_path}/grader",)})
    guard("open", (f"{tmp_path}/other/a.py", "r", os.O_RDONLY))
    with pytest.raises(PermissionError):
        guard("open", (f"{tmp_path}/Grader/a.py", "r", os.O_RDONLY))


def test_waiting_for_a_core_is_not_charged(monkeypatch):
    """A busy machine, on which the program and its watcher each get a twentieth of a core."""
    used = {"program": 0.0, "watcher": 0.0}

    def pause(seconds):
        used["program"] += seconds / 20 * is_computing

    def compute(seconds):
        used["watcher"] += seconds
        pause(seconds * 20)

    monkeypatch.setattr(timing, "process_time", lambda: sum(used.values()))
    monkeypatch.setattr(timing, "thread_time", lambda: used["watcher"])
    monkeypatch.setattr(timing, "_compute", compute)
    is_computing = True
    assert sum(islice(timing.charges(pause, lambda: True), 200)) == pytest.approx(used["program"])
    is_computing = False
    assert sum(islice(timing.charges(pause, lambda: True), 200)) > 3.5


def test_a_missing_layer_is_reported(doubling, monkeypatch):
    require_full_sandbox()
    limits = loaded(str(doubling)).suite.problems[0].limits
    monkeypatch.setattr(kernel, "landlock_ruleset", lambda *_: None)
    with Runner(Sandbox()) as runner:
        assert runner.containment(limits) == "partial"
    monkeypatch.setattr(kernel, "seccomp_programs", lambda: (b"\xff" * 8, b"\xff" * 8))
    with Runner(Sandbox()) as runner:
        assert runner.containment(limits) == "none"
    assert sandbox_for_others(False, False) == Sandbox(wasm=True)
    with Runner(Sandbox(may_weaken=False)) as runner, pytest.raises(GraderError):
        runner.containment(limits)


def test_require_sandbox_refuses_less(tmp_path):
    for command in (
        ["grade", ROOT / "student_submissions"],
        ["check", ROOT / "student_submissions/student-01"],
    ):
        run = grader(*command, "--portable", "--require-sandbox", "--out", tmp_path)
        assert run.returncode == 2
        assert "grader doctor" in run.stderr
    assert not (tmp_path / "results.json").exists()


def test_the_level_is_said_everywhere(doubling, tmp_path):
    write(tmp_path, {"class/a/double.py": "def double(n):\n    return n + n\n"})
    run = grader("grade", "class", "--assignment", doubling, "--portable", cwd=tmp_path)
    assert "Containment: none" in run.stdout
    assert '"containment": "none"' in (tmp_path / "reports/results.json").read_text()
    assert "no kernel sandbox" in (tmp_path / "reports/index.html").read_text()
    assert students_in(tmp_path / "reports")["a"]["score"] == 10


def test_doctor():
    require_full_sandbox()
    assert "NOT stopped" not in grader("doctor", "--require-sandbox").stdout
    portable = grader("doctor", "--portable", "--require-sandbox")
    assert portable.returncode == 2
    assert portable.stdout.count("NOT stopped") == 3
    wasm = grader("doctor", "--wasm", "--require-sandbox")
    assert wasm.stdout.count("[ ok ] WebAssembly") == 3 and "NOT stopped" not in wasm.stdout
