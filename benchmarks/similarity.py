"""How well and how fast `grader similar` finds disguised copies, beside two other tools."""

import json
import math
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import click
import psutil

from benchmarks import similarity_classes as classes
from benchmarks import similarity_disguises, similarity_other_disguises, similarity_rivals
from benchmarks.similarity_classes import Class, Trial
from benchmarks.similarity_rivals import Scores
from grader.results import Results
from grader.similarity.comparing import Comparison
from grader.similarity.records import Author, Material, Person, Work

SIMILAR = (sys.executable, "-m", "grader", "similar", "--out")
SMALL_CLASSES = (2, 3, 5, 10)
PATIENCE = 3  # Another tool is stopped when it has used this many times our CPU time.
DRAWS = 10  # small classes of each size, for each exercise


def above_every_innocent_pair(trial: Trial, scores: Scores) -> list[frozenset[str]]:
    highest = max((s for pair, s in scores.items() if pair not in trial.copies), default=0)
    return [pair for pair in trial.copies if scores.get(pair, 0) > highest]


def finding(work: Path, patterns: Results, trials: list[Trial]) -> None:
    found: Counter[str] = Counter()
    by_disguise: Counter[tuple[str, str]] = Counter()
    innocent = []
    for trial in trials:
        folder = work / "finding" / trial.exercise
        classes.write_class(
            folder, _all_right(patterns), {n: [t] for n, t in trial.programs.items()}
        )
        subprocess.run([*SIMILAR, str(folder / "reports")], check=True, capture_output=True)
        pairs = json.loads((folder / "reports" / "similar.json").read_text())["pairs"]
        ours = {frozenset((pair["a"], pair["b"])): pair["score"] for pair in pairs}
        flagged = [frozenset((pair["a"], pair["b"])) for pair in pairs if pair["flagged"]]
        innocent += [
            (trial.exercise, *sorted(p), ours[p]) for p in flagged if p not in trial.copies
        ]
        by_disguise.update((trial.copies[p], "flagged") for p in flagged if p in trial.copies)
        by_disguise.update((trial.copies[p], "top") for p in above_every_innocent_pair(trial, ours))
        tools = {"grader": ours, "compare50": similarity_rivals.compare50_scores(folder / "class")}
        for tool, scores in (tools | similarity_rivals.copydetect_scores(folder / "class")).items():
            found[tool] += len(above_every_innocent_pair(trial, scores))
    planted = Counter(disguise for trial in trials for disguise in trial.copies.values())
    tuned = max((tool for tool in found if tool.startswith("noise")), key=found.__getitem__)
    print(f"Of {planted.total()} copies, these rank above every innocent pair of their class:")
    print(f"  grader {found['grader']}, compare50 {found['compare50']}, ", end="")
    print(f"copydetect {found['noise 25, max']}, copydetect at its best ({tuned}) {found[tuned]}")
    for disguise, count in planted.items():
        top, flags = by_disguise[disguise, "top"], by_disguise[disguise, "flagged"]
        print(f"  {disguise:42} of {count}: {top} rank above, {flags} flagged")
    total = sum(len(t.programs) * (len(t.programs) - 1) // 2 - len(t.copies) for t in trials)
    print(f"Flagged: {sum(by_disguise[each, 'flagged'] for each in planted)} copies, ", end="")
    print(f"and {len(innocent)} of {total:,} innocent pairs", *innocent, sep="\n  ", flush=True)


def _all_right(patterns: Results) -> Results:
    """Wrong answers would be evidence that the other tools do not get."""
    right = [each for each in patterns["students"] if each["score"] == each["max_score"]]
    return {**patterns, "students": right}


def _flagged(programs: Class) -> set[frozenset[str]]:
    works = [Work(Author((Person(n, n),)), "p", "p.py", text) for n, text in programs.items()]
    pairs = Comparison(Material({"p": ""}, works, [], True, [])).pairs
    return {frozenset(w.author.people[0].id for w in (p.a, p.b)) for p in pairs if p.flagged}


def small_classes(trials: list[Trial]) -> None:
    """A small class says little about what is usual, so it is where a false flag is likeliest."""
    chance = random.Random(0)
    for size in SMALL_CLASSES:
        counts: Counter[str] = Counter()
        for trial in trials:
            honest = [name for name in trial.programs if not name.startswith("copy-of-")]
            for _ in range(DRAWS):
                names = chance.sample(honest, min(size, len(honest)))
                counts["pairs"] += len(list(combinations(names, 2)))
                counts["false"] += len(_flagged({name: trial.programs[name] for name in names}))
            for pair in trial.copies:
                others = [name for name in honest if name not in pair]
                names = [*sorted(pair), *chance.sample(others, min(size - 2, len(others)))]
                counts["copies"] += pair in _flagged({name: trial.programs[name] for name in names})
        print(
            f"Classes of {size}: {counts['copies']} copies flagged, "
            f"and {counts['false']} of {counts['pairs']:,} innocent pairs",
            flush=True,
        )


def measured(name: str, command: list[str], most_cpu_seconds: float = math.inf) -> float:
    """Returns the CPU time of the command and its children. Memory is theirs together."""
    start, peak = time.perf_counter(), 0
    used: dict[int, float] = {}
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while (unfinished := process.poll() is None) and sum(used.values()) < most_cpu_seconds:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            used.update({each.pid: sum(each.cpu_times()[:2]) for each in family})
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.2)
    taken, cpu = time.perf_counter() - start, sum(used.values())
    if unfinished:
        for each in (*process.children(recursive=True), process):
            with suppress(psutil.NoSuchProcess):
                each.kill()
    elif process.returncode:
        raise RuntimeError(f"{name} exited with {process.returncode}")
    ending = ", and was stopped unfinished" if unfinished else ""
    print(
        f"{name:26}{cpu:7.1f} s of CPU in{taken:7.1f} s{peak / 2**20:6.0f} MB{ending}", flush=True
    )
    return cpu


def speed(work: Path, patterns: Results, exercises: dict[str, Class]) -> None:
    """Each program is the starter and two public ones, disguised, so that no two are the same."""
    chance = random.Random(0)
    starters = work / "sample" / "starters"
    pool = [t for each in exercises.values() for t in each.values() if classes.statements_in(t)]
    copier = similarity_disguises.COPIERS["names, layout and comments"]
    # With its empty function left as it is, the starter would make all top-level code look given.
    frames = [p.read_text().replace("def ", "def _") for p in sorted(starters.glob("*/*.py"))]
    for students in (250, 1000):
        folder = work / str(students)
        programs = {
            f"s{number:04}": [
                frame + "".join(copier(text, chance) for text in chance.sample(pool, 2))
                for frame in frames
            ]
            for number in range(students)
        }
        classes.write_class(folder, patterns, dict(programs))
        shutil.copytree(starters, folder / "reports" / "starters", dirs_exist_ok=True)
        ours = measured(f"{students} students: grader", [*SIMILAR, str(folder / "reports")])
    for name in ("compare50", "copydetect"):
        command = getattr(similarity_rivals, f"{name}_command")
        measured(f"  {name}", command(folder / "class", starters, folder / name), PATIENCE * ours)


@click.command()
@click.argument("programs", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--quick", is_flag=True, help="Leave out the large classes.")
@click.option("--other-disguises", is_flag=True, help="Use the second, harder set of disguises.")
@click.option("--seed", default=0, help="Choose other programs to copy.")
def main(programs: Path, quick: bool, other_disguises: bool, seed: int) -> None:
    """PROGRAMS holds a folder for each exercise, with one .py file for each author."""
    everything = classes.read_exercises(programs)
    if not everything:
        raise click.UsageError(f"{programs} holds no folder of .py files.")
    exercises = {name: classes.independent(each) for name, each in everything.items()}
    read, kept = (sum(map(len, each.values())) for each in (everything, exercises))
    print(f"{len(exercises)} exercises; {kept} programs, and {read - kept} left out as copies")
    copiers = (
        similarity_other_disguises.COPIERS if other_disguises else similarity_disguises.COPIERS
    )
    trials = classes.with_copies(exercises, copiers, seed)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        patterns = classes.sample_results(work / "sample")
        finding(work, patterns, trials)
        small_classes(trials)
        if not quick:
            speed(work, patterns, exercises)


if __name__ == "__main__":
    main()
