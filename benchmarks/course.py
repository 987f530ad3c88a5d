"""How long a course takes to grade again after one file has changed, beside its first run."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click
import psutil

from benchmarks.speed import memory_of
from grader.authoring.scaffold import new_assignment
from grader.files import write_atomically


def download_name(lab: int, student: int, day: int) -> str:
    return f"downloads/{lab}/Lab_s{student:04}_attempt_2026-{lab:02}-{day}-12-00-00_longest_rise.py"


def write_course(folder: Path, labs: int, students: int) -> None:
    """Each lab is one small function. A fifth of its answers are wrong, and no two are the same."""
    lines = ["roster: roster.csv", "late: {penalty: 10%, slip_days: 3}", "assignments:"]
    for lab in range(1, labs + 1):
        new_assignment(folder / f"lab{lab}", None, "function")
        due = f"2026-{lab:02}-20 23:59 UTC"
        lines.append(
            f"- {{name: lab{lab}, assignment: lab{lab}, source: downloads/{lab}, due: {due}}}"
        )
        for student in range(students):
            verdict = "right" if (student + lab) % 5 else "wrong"
            sample = min((folder / f"lab{lab}").glob(f"solutions/{verdict}/*/*.py")).read_text()
            write_atomically(folder / download_name(lab, student, 19), f"# {student}\n{sample}")
    write_atomically(folder / "course.yaml", "\n".join(lines))
    people = "".join(f"s{student:04},Number {student},Student\n" for student in range(students))
    write_atomically(folder / "roster.csv", f"Username,Last Name,First Name\n{people}")


def measure(name: str, folder: Path, first: tuple[float, float] | None) -> tuple[float, float]:
    """Seconds on the clock and of CPU. Memory is that of all the command's processes together."""
    start, cpu_start, peak = time.perf_counter(), sum(os.times()[2:4]), 0
    command = [sys.executable, "-m", "grader", "course", str(folder)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, memory_of(process))
        time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"{command} exited with {process.returncode}")
    taken, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - cpu_start
    shares = f"  {taken / first[0]:.3f} x, and {cpu / first[1]:.3f} x of CPU" if first else ""
    print(f"{name:42}{taken:7.1f} s{cpu:7.1f} s of CPU{peak >> 20:5} MB{shares}", flush=True)
    return taken, cpu


@click.command()
@click.option("--assignments", type=click.IntRange(1, 12), default=10)
@click.option("--students", type=click.IntRange(2), default=300)
def main(assignments: int, students: int) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_course(folder, assignments, students)
        first = measure(f"{assignments} assignments, {students} students", folder, None)
        table, changed = folder / "reports" / "term.csv", folder / download_name(1, 0, 19)
        measure("  nothing changed", folder, first)
        changes: dict[str, Callable[[], object]] = {
            "  one file changed": lambda: changed.write_text(
                "def longest_rise(a):\n    return 1\n"
            ),
            "  one file late, which moves slip days": lambda: changed.rename(
                folder / download_name(1, 0, 21)
            ),
        }
        for name, change in changes.items():
            before = table.read_bytes()
            change()
            measure(name, folder, first)
            if table.read_bytes() == before:
                raise RuntimeError("The change did not reach term.csv.")


if __name__ == "__main__":
    main()
