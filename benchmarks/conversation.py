"""What a ten-turn conversation costs, beside a script problem with as many checks."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.kinds import STUDENTS, _write
from benchmarks.speed import full_marks, grade, medians, row

CHECKS = 10
QUIZ = """\
import random
score = 0
for _ in range(10):
    a, b = {draws}
    if int(input(f"{{a}} + {{b}} = ")) == a + b:
        score += 1
print("Score:", score)
"""
ALIKE = QUIZ.format(draws="random.randint(0, 9), random.randint(0, 9)")
UNLIKE = QUIZ.format(draws="divmod(random.randrange(100), 10)")
SCRIPT = 'print("Total:", sum(int(input("Number: ")) for _ in range(10)))\n'
PLAYER = r"""
import re

def play(program, rng):
    for _ in range(10):
        program.type(sum(map(int, re.findall(r"\d+", program.screen))))
    assert "10" in program.screen and program.ended, "It should end with the score."
"""
TALKS = f"[{{talk: 'player.py:play', times: {CHECKS}}}]"
INPUTS = str([{"stdin": f"{n}\n" * 10} for n in range(CHECKS)]).replace("'", '"')
# Each has its cases, its reference, and what the students hand in.
PROBLEMS = {
    "script": (INPUTS, SCRIPT, SCRIPT),
    "alike": (TALKS, ALIKE, ALIKE),
    "unlike": (TALKS, ALIKE, UNLIKE),
}


def conversations(work: Path) -> None:
    for name, (cases, reference, answer) in PROBLEMS.items():
        spec = f"format: 2\nproblems: [{{id: quiz, cases: {cases}}}]\n"
        files = {"assignment.yaml": spec, "reference/quiz.py": reference, "player.py": PLAYER}
        _write(work / name, files)
        answers = {f"s{n}/quiz.py": f"# Student {n}\n{answer}" for n in range(STUDENTS)}
        _write(work / f"{name}-class", answers)

    def graded(name: str) -> None:
        grade(work / f"{name}-class", "--no-cache", "--assignment", str(work / name))
        if full_marks(work / f"{name}-class") != STUDENTS:
            raise RuntimeError("The class did not score as it was built to.")

    script, alike, unlike = medians(5, *(partial(graded, name) for name in PROBLEMS))
    row(f"{STUDENTS} students, a script with {CHECKS} checks", script)
    row("  as many ten-turn conversations", alike, f"{alike / script:.2f} x")
    row("  the same, drawing in another way", unlike, f"{unlike / script:.2f} x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        conversations(Path(folder))
