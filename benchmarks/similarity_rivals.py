"""compare50 and copydetect on a folder that holds a folder for each student."""

import sys
from importlib import import_module
from itertools import combinations
from pathlib import Path

Scores = dict[frozenset[str], float]  # by the two students
NOISE_THRESHOLDS = (10, 15, 20, 25, 35, 50)  # copydetect's own choice is 25


def compare50_scores(folder: Path) -> Scores:
    """By its first pass, which is the one that it ranks by."""
    compare50, data = import_module("compare50"), import_module("compare50._data")
    structure = import_module("compare50.passes").structure
    preprocessor = data.Preprocessor(structure.preprocessors)
    submissions = [
        data.Submission(file.parent, [file.name], preprocessor=preprocessor)
        for file in sorted(folder.glob("*/*.py"))
    ]
    ranked = compare50.rank(submissions, [], set(), structure, n=len(submissions) ** 2)
    return {frozenset((each.sub_a.path.name, each.sub_b.path.name)): each.score for each in ranked}


def copydetect_scores(folder: Path) -> dict[str, Scores]:
    """For each setting. It gives a share of each file, and sorts by the larger."""
    copydetect = import_module("copydetect")
    found: dict[str, Scores] = {}
    for noise in NOISE_THRESHOLDS:
        prints = {
            file.parent.name: copydetect.CodeFingerprint(str(file), noise, 1)
            for file in sorted(folder.glob("*/*.py"))
        }
        for a, b in combinations(prints, 2):
            shares = copydetect.compare_files(prints[a], prints[b])[1]
            for choose in (max, min):
                setting = f"noise {noise}, {choose.__name__}"
                found.setdefault(setting, {})[frozenset((a, b))] = choose(shares)
    return found


def compare50_command(folder: Path, starters: Path, out: Path) -> list[str]:
    students = sorted(str(student) for student in folder.iterdir())
    return [sys.executable, "-m", "compare50", *students, "-d", str(starters), "-o", str(out)]


def copydetect_command(folder: Path, starters: Path, out: Path) -> list[str]:
    """It compares only files of the same name, and reports only the closest, to save it time."""
    options = ["--same-name", "--disable-autoopen", "--display-thresh", "0.95"]
    places = ["-t", str(folder), "-b", str(starters), "-O", f"{out}.html"]
    return [sys.executable, "-m", "copydetect", *places, *options]
