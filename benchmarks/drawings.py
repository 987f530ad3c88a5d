"""What a turtle problem costs beside a script problem with as many checks."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.speed import full_marks, grade, medians, row

STUDENTS, CHECKS = 20, 30
SPEC = "format: 2\nproblems: [{id: shape, cases: %s}]\n"
PRINTS = "size = int(input())\nprint(4 * size)\n"
DRAWS = """\
import turtle
size = int(input())
for _ in range(4):
    turtle.forward(size)
    turtle.left(90)
turtle.circle(size / 2)
"""
# Each student goes the other way round, and splits the lines at other places than anyone else.
DRAWS_OTHERWISE = """\
import turtle
size = int(input())
turtle.circle(size / 2)
turtle.left(90)
for _ in range(4):
    turtle.forward({number} + 1)
    turtle.forward(size - {number} - 1)
    turtle.right(90)
turtle.done()
"""


def drawings(work: Path) -> None:
    cases = [{"stdin": str(50 + 5 * n)} for n in range(CHECKS)]
    for name, reference, answer in (("prints", PRINTS, PRINTS), ("draws", DRAWS, DRAWS_OTHERWISE)):
        files = {"lab/assignment.yaml": SPEC % cases, "lab/reference/shape.py": reference}
        for number in range(STUDENTS):
            files[f"class/s{number}/shape.py"] = f"# {number}\n{answer.format(number=number)}"
        for file, text in files.items():
            (work / name / file).parent.mkdir(parents=True, exist_ok=True)
            (work / name / file).write_text(text)

    def graded(name: str) -> None:
        grade(work / name / "class", "--no-cache", "--assignment", str(work / name / "lab"))
        if full_marks(work / name / "class") != STUDENTS:
            raise RuntimeError("The class did not score as it was built to.")

    prints, draws = medians(3, partial(graded, "prints"), partial(graded, "draws"))
    row(f"{STUDENTS} students, a script with {CHECKS} checks", prints)
    row("  as many turtle drawings", draws, f"{draws / prints:.2f} x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        drawings(Path(folder))
