"""Makes classes out of public programs, and results folders out of classes."""

import ast
import copy
import keyword
import random
import re
import subprocess
import sys
import warnings
from collections.abc import Callable, Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from grader.results import Results
from grader.store import results_file
from grader.text import decode

COPIES = 60
FEWEST_STATEMENTS = 15  # of a program that is copied
SHORT = 8  # statements; two programs that are shorter may well be the same by chance
ALREADY_ALIKE = 0.5
Class = dict[str, str]  # each student's program
Copier = Callable[[str, random.Random], str]


class Trial(NamedTuple):
    exercise: str
    programs: Class
    copies: dict[frozenset[str], str]  # the name of each planted pair's disguise


def read_exercises(folder: Path) -> dict[str, Class]:
    warnings.simplefilter("ignore")  # Python has much to say about the programs' escapes.
    found = {
        exercise.name: {f.stem: decode(f.read_bytes())[0] for f in sorted(exercise.glob("*.py"))}
        for exercise in sorted(folder.iterdir())
    }
    return {name: programs for name, programs in found.items() if programs}


def statements_in(text: str) -> int:
    try:
        return sum(isinstance(node, ast.stmt) for node in ast.walk(ast.parse(text)))
    except SyntaxError:
        return 0


def _runs(text: str) -> list[set[tuple[str, ...]]]:
    """Runs of tokens: of four as they are written, and of twelve with every name the same."""
    code = re.sub(r"(?s)'''.*?'''|\"\"\".*?\"\"\"|#[^\n]*", "", text)
    written = re.findall(r"\w+|\S", code)
    blind = ["x" if t.isidentifier() and not keyword.iskeyword(t) else t for t in written]
    return [
        {tuple(tokens[start : start + length]) for start in range(len(tokens) - length + 1)}
        for tokens, length in ((written, 4), (blind, 12))
    ]


def independent(programs: Class) -> Class:
    """Public programs are often copies themselves. Those that plainly are, are left out."""
    kept: dict[str, list[set[tuple[str, ...]]]] = {}
    for name, text in programs.items():
        runs = _runs(text)
        if statements_in(text) < SHORT or not any(
            len(ours & theirs) > ALREADY_ALIKE * len(ours | theirs)
            for earlier in kept.values()
            for ours, theirs in zip(runs, earlier, strict=True)
        ):
            kept[name] = runs
    return {name: programs[name] for name in kept}


def with_copies(exercises: dict[str, Class], copiers: dict[str, Copier], seed: int) -> list[Trial]:
    """The exercises take turns to get a copy, and so do the disguises."""
    chance = random.Random(seed)
    trials = [Trial(name, dict(programs), {}) for name, programs in exercises.items()]
    turns = []
    for trial in trials:
        long = [n for n, text in trial.programs.items() if statements_in(text) >= FEWEST_STATEMENTS]
        chance.shuffle(long)
        turns += [(turn, chance.random(), trial, name) for turn, name in enumerate(long)]
    for (_, _, trial, name), disguise in zip(sorted(turns)[:COPIES], cycle(copiers)):
        trial.programs[f"copy-of-{name}"] = copiers[disguise](trial.programs[name], chance)
        trial.copies[frozenset((name, f"copy-of-{name}"))] = disguise
    return trials


def sample_results(folder: Path) -> Results:
    """The sample class, graded. Its results are the pattern for others, which need no grading."""
    source = Path(__file__).resolve().parents[1] / "student_submissions"
    command = [sys.executable, "-m", "grader", "grade", str(source), "--out", str(folder)]
    subprocess.run(command, check=True, capture_output=True)
    return results_file.load(folder).results


def write_class(folder: Path, patterns: Results, programs: dict[str, Sequence[str]]) -> None:
    """As files in `class`, and as a results folder in `reports`."""
    students = []
    for (name, texts), pattern in zip(programs.items(), cycle(patterns["students"])):
        student = copy.copy(pattern)
        student.update({"id": name, "name": name, "identity": {}, "problems": []})
        (folder / "class" / name).mkdir(parents=True)
        for problem, text in zip(pattern["problems"], texts, strict=False):
            file = f"{problem['id']}.py"
            student["problems"].append({**problem, "file": file, "source": text, "cells": []})
            (folder / "class" / name / file).write_text(text, encoding="utf-8")
        students.append(student)
    results_file.save({**patterns, "students": students}, folder / "reports")
    (folder / "reports" / "starters").mkdir()
