"""A copy of the grader is broken on purpose. That must never become a student's mark."""

import shutil

import pytest
from support import DOUBLING, ROOT, cache_entries, edit, grader, students_in, write

# Each fault waits for this name, so that it spares the reference and the other student.
UNLUCKY = "def double(n):\n    unlucky = n + n\n    return unlucky\n"
IS_UNLUCKY = "b'unlucky' in __import__('marshal').dumps({})"
JOBS, LOG = "run/inside/jobs.py", "run/inside/log.py"
HARNESS, LOADER = "run/inside/harness.py", "run/inside/loader.py"
RAISE = "raise KeyError('injected')"
# The file, the line after which the fault goes, and the fault.
FAULTS = {
    "before it is ready": (JOBS, "def run_job(job: Job, host: Host) -> None:\n", "job", RAISE),
    "once it is ready": (JOBS, '    host.emit("#ready")\n', "job", RAISE),
    "as a case begins": (HARNESS, '        self.host.begin(case["stdin"])\n', "self.job", RAISE),
    "in a later case": (
        HARNESS,
        '        self.host.begin(case["stdin"])\n',
        "self.job",
        "assert self.log.characters < 40",
    ),
    "while loading": (
        LOADER,
        "        guarded, outer, has_passed_over = self.log.guarded, self.place, False\n",
        "units",
        RAISE,
    ),
    "after a call": (HARNESS, "        tagged = self.tagged(result)\n", "self.job", RAISE),
    "a silent exit": (
        HARNESS,
        "        tagged = self.tagged(result)\n",
        "self.job",
        "self.host.leave()",
    ),
    "nonsense": (
        HARNESS,
        "        tagged = self.tagged(result)\n",
        "self.job",
        "self.host.emit('?')",
    ),
    "at the very end": (
        JOBS,
        "        log.guarded(run, case)\n",
        "job",
        "assert case is not job['cases'][-1]",
    ),
    "in the grader's own process": (
        "grading/attempt.py",
        "    cases = [case for case in problem.cases if case.is_gate]\n",
        "reading.program.text",
        RAISE,
    ),
}


@pytest.fixture
def copy(tmp_path):
    """`python -m grader` finds this copy first."""
    shutil.copytree(ROOT / "grader", tmp_path / "grader")
    write(tmp_path / "doubling", DOUBLING)
    return write(tmp_path, {"class/lucky/double.py": DOUBLING["reference/double.py"]})


def inject(copy, file, line, condition, fault):
    indent = " " * (len(line) - len(line.lstrip()) + 4 * line.endswith(":\n"))
    edit(copy / "grader" / file, line, f"{line}{indent}if {condition}: {fault}\n")


def graded(copy, *options):
    run = grader("grade", "class", "--assignment", "doubling", *options, cwd=copy)
    students = students_in(copy / "reports")
    cached = cache_entries(copy / "reports")
    outcomes = {name: (s["score"], s["problems"][0]["status"]) for name, s in students.items()}
    return run.returncode, outcomes, len(cached)


@pytest.mark.parametrize(
    ("where", "options"),
    [*((where, ()) for where in FAULTS), ("after a call", ("--portable",))],
)
def test_a_fault_is_pending_uncached_and_spares_the_others(copy, where, options):
    file, line, subject, fault = FAULTS[where]
    inject(copy, file, line, IS_UNLUCKY.format(subject), fault)
    write(copy, {"class/unlucky/double.py": UNLUCKY})
    outcomes = {"lucky": (10, "passed"), "unlucky": (None, "grader_error")}
    assert graded(copy, *options) == (3, outcomes, 1)


@pytest.mark.parametrize("fault", [RAISE, "__import__('os').abort()", "sum(range(10**10))"])
def test_it_is_so_too_for_a_program_that_could_have_broken_the_harness(copy, fault):
    is_a_students = "'PATH' not in __import__('os').environ"  # which the reference has
    inject(copy, HARNESS, "        tagged = self.tagged(result)\n", is_a_students, fault)
    write(copy, {"class/lucky/double.py": "import ctypes\n" + UNLUCKY})
    assert graded(copy) == (3, {"lucky": (None, "grader_error")}, 0)


def test_a_fault_while_the_reference_runs_leaves_everyone_pending(copy):
    inject(copy, HARNESS, "        tagged = self.tagged(result)\n", "True", RAISE)
    assert graded(copy) == (3, {"lucky": (None, "grader_error")}, 0)
    for command in (["check", "class/lucky"], ["verify"], ["kit", "student", "--to", "check.pyz"]):
        run = grader(*command, "--assignment", "doubling", cwd=copy)
        assert (run.returncode, "injected" in run.stderr) == (3, True)
