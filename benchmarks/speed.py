"""How long grading takes, as ratios to running the scripts by hand, all in one run."""

import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import click
import psutil

from benchmarks import rivals
from benchmarks.classes import write_class
from grader.processes import all_cores
from grader.run.wasm_build import built

GRADER = (sys.executable, "-m", "grader")
JOBS = all_cores()
LAUNCHERS = ("", "--portable", "--wasm")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(repeats: int, *works: Callable[[], object]) -> list[float]:
    """Taken in turns, so that a change in the machine's load falls on all of them."""
    rounds = [[seconds(work) for work in works] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def memory_of(process: psutil.Process) -> int:
    """Of it and all that it has started. On Linux, a page that several share counts once."""
    family = [each.memory_full_info() for each in (process, *process.children(recursive=True))]
    return sum(getattr(each, "pss", each.rss) for each in family)


def grade(source: Path, *options: str) -> int:
    """Returns the most memory that it was seen to hold."""
    command = [*GRADER, "grade", str(source), "--out", f"{source}-out", *options]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    for tick in count(1):
        if process.poll() is not None:
            break
        if tick % 50 == 0:  # To look more often would slow it down.
            with suppress(psutil.Error):
                peak = max(peak, memory_of(process))
        time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return peak


def full_marks(source: Path) -> int:
    students = json.loads(Path(f"{source}-out/results.json").read_text())["students"]
    return sum(student["score"] == student["max_score"] for student in students)


def row(name: str, taken: float, comparison: str = "") -> None:
    print(f"{name:46}{taken:8.2f} s  {comparison}", flush=True)


def twenty_students(work: Path, cases: rivals.Cases, half_wrong: bool, with_rivals: bool) -> None:
    name = "half wrong" if half_wrong else "all right"
    source = work / name.replace(" ", "-")
    scripts = write_class(source, 20, half_wrong)

    def graded(options: str) -> None:
        grade(source, *options.split())
        if full_marks(source) != (10 if half_wrong else 20):
            raise RuntimeError("The class did not score as it was built to.")

    ways = [f"--no-cache {each}" for each in LAUNCHERS[: 1 if half_wrong else None]]
    baseline, *ours = medians(
        3, lambda: rivals.by_hand(scripts, cases, JOBS), *(partial(graded, way) for way in ways)
    )
    row(f"20 students, {name}: baseline", baseline)
    for way, taken in zip(ways, ours, strict=True):
        row(f"  grader grade {way}", taken, f"{taken / baseline:.2f} x")
    if with_rivals:
        taken = seconds(lambda: rivals.with_pytest(scripts, cases, JOBS, work / "pytest"))
        row("  pytest with subprocesses", taken, f"{taken / baseline:.2f} x")
        taken = seconds(lambda: rivals.with_check50(scripts, cases, work / "check50"))
        row("  check50", taken, f"{taken / baseline:.2f} x")


def one_student(work: Path, cases: rivals.Cases) -> None:
    scripts = write_class(work / "own", 1, half_wrong=False)
    kit = work / "check.pyz"
    subprocess.run([*GRADER, "kit", "student", "--to", kit], check=True, capture_output=True)

    def check(*options: str) -> None:
        command = [sys.executable, str(kit), *options]
        environment = os.environ | {"XDG_CACHE_HOME": str(work / "cache")}
        subprocess.run(
            command, cwd=scripts[0].parent, env=environment, check=True, capture_output=True
        )

    first = seconds(check)
    baseline, warm, portable = medians(
        9, lambda: rivals.by_hand(scripts, cases, JOBS), check, lambda: check("--portable")
    )
    row("one student, three right scripts: baseline", baseline)
    for name, taken in (
        ("first run", first),
        ("later runs", warm),
        ("later runs, --portable", portable),
    ):
        row(f"  check.pyz, {name}", taken, f"{taken / baseline:.2f} x")


def regrade(work: Path) -> None:
    source = work / "regrade"
    scripts = write_class(source, 100, half_wrong=False)
    first = seconds(lambda: grade(source))
    for script in scripts[::100]:
        script.write_text(script.read_text() + "# handed in again\n")
    again = seconds(lambda: grade(source))
    row("100 students, all right: first run", first)
    row("  again, with one student changed", again, f"{first / again:.1f} times faster")


def large_class(work: Path, students: int, launcher: str) -> None:
    source = work / f"class-of-{students}"
    write_class(source, students, half_wrong=True)
    start = time.perf_counter()
    peak = grade(source, "--no-cache", *launcher.split())
    taken = time.perf_counter() - start
    row(
        f"{students} students, half wrong {launcher}",
        taken,
        f"{taken / students:.3f} s each, {peak >> 20} MB",
    )


@click.command()
@click.option("--quick", is_flag=True, help="Leave out the other graders and the large classes.")
def main(quick: bool) -> None:
    print(
        f"{JOBS} cores, Python {platform.python_version()}, "
        f"{platform.system()} {platform.machine()}"
    )
    cases = rivals.named_cases()
    built()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        twenty_students(work, cases, half_wrong=False, with_rivals=not quick)
        twenty_students(work, cases, half_wrong=True, with_rivals=False)
        one_student(work, cases)
        regrade(work)
        for students in () if quick else (100, 1000):
            for launcher in LAUNCHERS:
                large_class(work, students, launcher)


if __name__ == "__main__":
    main()
