"""Programs for the tests of `grader similar`, and classes made of them without grading."""

from pathlib import Path

import report_samples
from support import ROOT, write

from grader.similarity.comparing import Comparison
from grader.similarity.gathering import gather
from grader.store import results_file

STARTER = "def exists(board, word):\n    pass\n"
SHORT = """\
def exists(board, word):
    letters = "".join(map("".join, board))
    return word in letters
"""
ORIGINAL = """\
def around(board, spot):
    found = []
    for k in range(4):
        row = spot // 100 + (k == 0) - (k == 1)
        col = spot % 100 + (k == 2) - (k == 3)
        if row >= 0 and col >= 0 and row < len(board) and col < len(board[row]):
            found.append(row * 100 + col)
    return found

def exists(board, word):
    trails = []
    done = 1
    for row in range(len(board)):
        for col in range(len(board[row])):
            if board[row][col] == word[0]:
                trails.append([row * 100 + col])
    while done < len(word):
        longer = []
        for trail in trails:
            for spot in around(board, trail[-1]):
                if spot in trail:
                    continue
                elif board[spot // 100][spot % 100] == word[done]:
                    longer.append(trail + [spot])
        trails = longer
        done += 1
    return len(trails) > 0
"""
DISGUISED = """\
def exists(grid, target):
    # My own work.
    n = 1
    spare = 0
    paths = list()
    y = 0
    while y < len(grid):
        for x in range(0, len(grid[y])):
            spare += 1
            if not (target[0] == grid[y][x]):
                pass
            else:
                paths.append([x + 100 * y])
        y = y + 1
    while len(target) > n:
        grown = []
        for p in range(len(paths)):
            for cell in nearby(grid, paths[p][-1]):
                if cell not in paths[p] and target[n] == grid[cell // 100][cell % 100]:
                    grown.append(paths[p] + [cell])
        n = n + 1
        paths = grown
    if False:
        print("here")
    return 0 < len(paths)


def nearby(grid, cell):
    out = []
    for way in range(4):
        x = cell % 100 + (2 == way) - (3 == way)
        y = cell // 100 + (0 == way) - (1 == way)
        if 0 <= x < len(grid[y]) and 0 <= y < len(grid):
            out.append(y * 100 + x)
    return out
"""


def honest(count=None):
    """Right answers to the same problem, each written in its own way."""
    paths = sorted((ROOT / "testcases/word-exists/solutions/right/exists").glob("*.py"))
    return {f"honest{number}": path.read_text() for number, path in enumerate(paths[:count])}


def results_folder(folder, programs, starter=STARTER, **details):
    """Each student has a text, or one for each problem. `details` change a student's result."""
    students = []
    for key, texts in programs.items():
        changes = dict(details.get(key, {}))
        evidence = changes.pop("evidence", [])
        problems = [
            report_samples.passed(problem, source=text, file=f"{problem}.py", evidence=evidence)
            for problem, text in (texts if isinstance(texts, dict) else {"p1": texts}).items()
        ]
        students.append(report_samples.student(key, changes.pop("name", key), problems, **changes))
    results_file.save(report_samples.results(students), folder)
    if starter is not None:
        write(folder, {"starters/p1/p1.py": starter})
    return folder


def compared(folder, programs, also=(), given=(), **options):
    results = results_file.load(results_folder(folder, programs, **options)).results
    return Comparison(gather(results, Path(folder), also, given))


def ids(pair):
    return {person.id for work in (pair.a, pair.b) for person in work.author.people}


def flagged(comparison):
    return [ids(pair) for pair in comparison.pairs if pair.flagged]
