"""How long `grader review` takes over a decision, as a ratio to a cached regrade."""

import csv
import json
import re
import statistics
import subprocess
import tempfile
import time
from functools import partial
from html import unescape
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

import click
import psutil

from benchmarks.classes import PROBLEMS, write_class
from benchmarks.speed import GRADER, grade, medians, row, seconds

REPEATS = 20
RIVALS = 20
_open = build_opener(ProxyHandler({})).open


def fetch(address: str) -> str:
    with _open(address) as response:
        return str(response.read().decode())


def send(address: str, page: str, form: str, **typed: str) -> str:
    """Does what the page's script does: sends a form, and fetches the page again."""
    found = re.search(rf'<form[^>]* id="{form}[^>]* action="([^"]+)"(.*?)</form>', page, re.DOTALL)
    if not found:
        raise RuntimeError(f"{address} has no form {form}.")
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', found[2])
    fields = {name: unescape(value) for name, value in hidden} | typed
    _open(urljoin(address, found[1]), urlencode(fields).encode()).close()
    return fetch(address)


def write_messy_class(source: Path, students: int) -> None:
    """Half wrong, and some students have handed in two different files for one problem."""
    write_class(source, students, half_wrong=True)
    for number in range(0, 2 * RIVALS, 2):
        wrong = (source / f"s{number + 1:04}" / "p2.py").read_text()
        (source / f"s{number:04}" / "p2 final.py").write_text(wrong)


def write_an_evenings_decisions(path: Path, students: int) -> None:
    with path.open("a", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["save", "", "names", "-0.5", "Choose names that say what they hold."])
        for number in range(students):
            rows.writerow(["use", f"s{number:04}", "p1 line 15", "names", ""])
            for problem in PROBLEMS:
                rows.writerow(["adjust", f"s{number:04}", problem, "-0.25", f"Remark {number}."])


def measure(address: str, regrade: float, pause: float) -> None:
    """With a pause, each step meets the reports being rewritten after the one before."""
    times: dict[str, list[float]] = {}
    pages: dict[str, str] = {}

    def timed(name: str, page: str, form: str | None = None, **typed: str) -> None:
        time.sleep(pause)
        start = time.perf_counter()
        pages[page] = send(page, pages[page], form, **typed) if form else fetch(page)
        times.setdefault(name, []).append(time.perf_counter() - start)

    for number in range(1, REPEATS // 2 + 1):
        student = f"{address}student/{number}?problem=p1"
        timed("the next student", student)
        timed(
            "a comment with a deduction", student, "comment", comment=f"Take {pause}.", points="1"
        )
        timed("a mark", student, "set", value=f"{5 + pause}")
        timed("undo", student, "undo")
        pages[address] = fetch(address)
        timed("a pick between two files", address, "pick")
    for name, taken in times.items():
        median, slowest = statistics.median(taken), max(taken)
        row(f"  {name}", median, f"{median / regrade:.3f} x; slowest {slowest / regrade:.3f} x")


@click.command()
@click.option("--students", default=1000, show_default=True, type=click.IntRange(min=2 * RIVALS))
@click.option("--work", type=click.Path(path_type=Path), help="Keep the class here, for next time.")
def main(students: int, work: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = (work or Path(scratch)) / "class"
        out = Path(f"{source}-out")
        write_messy_class(source, students)
        (out / "overrides.csv").unlink(missing_ok=True)
        row(f"{students:,} students: the first run", seconds(partial(grade, source)))
        write_an_evenings_decisions(out / "overrides.csv", students)
        grade(source)
        (regrade,) = medians(3, partial(grade, source))
        row("A cached regrade", regrade)
        cached = set((out / ".cache").glob("?" * 40))
        command = [*GRADER, "review", "--out", str(out), "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().strip()
                fetch(f"{address}reports/index.html")  # It returns once the reports are checked.
                for pause in 0, 0.5:
                    print(f"grader review, with {pause} s between steps")
                    measure(address, regrade, pause)
                fetch(f"{address}reports/index.html")
                print(f"It holds {psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB.")
            finally:
                server.terminate()
        # Every program that is run leaves an entry in the cache.
        print(f"Programs run by review: {len(set((out / '.cache').glob('?' * 40)) - cached)}")
        marks = [
            each["score"] for each in json.loads((out / "results.json").read_text())["students"]
        ]
        if None in marks:
            raise RuntimeError("The picks did not reach results.json.")


if __name__ == "__main__":
    main()
