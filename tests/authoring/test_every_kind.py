"""Each kind that `grader new` offers, from its example to a class's marks and a student's kit."""

import json
import re
import subprocess
import sys
import zipfile

import pytest
from support import DATA, ROOT, grader, pythons, students_in, write, write_exercise

from grader.cli.authoring import KINDS

EXAMPLES = ROOT / "grader/authoring/examples"
STORED = DATA / "format_2/assignment"
UNDER_PYTEST = ("pytest", "student-tests", "gradescope", "otter")
WITH_LIBRARIES = ("plot", "table")
SLOW = (*UNDER_PYTEST, *WITH_LIBRARIES)


def check_with(kit, folder, python=sys.executable, is_bare=True):
    command = [python, "-I", *(["-S"] if is_bare else []), kit, folder, "--out", folder / ".out"]
    environment = {"XDG_CACHE_HOME": str(kit.parent), "LOCALAPPDATA": str(kit.parent)}
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert run.returncode in (0, 1), run.stdout + run.stderr
    return students_in(folder / ".out")["you"]


@pytest.mark.parametrize(
    "kind", [pytest.param(k, marks=[pytest.mark.slow] * (k in SLOW)) for k in KINDS]
)
def test_from_new_to_marks(tmp_path, kind):
    folder = tmp_path / "mine"
    assert grader("new", folder, "--kind", kind).returncode == 0
    spec = (folder / "assignment.yaml").read_text()
    assert json.loads((folder / re.search(r"\$schema=(.*)", spec)[1]).read_text())["properties"]
    assert sum(not line.strip().startswith("#") for line in spec.splitlines()) <= 15
    run = grader("verify", "--assignment", folder)
    assert run.returncode == 0, run.stdout

    (reference,) = folder.glob("reference/*.py")
    (right,) = folder.glob("solutions/right/*/*.py")
    name, wrong = reference.name, next(folder.glob("solutions/wrong/*/*.py")).read_text()
    texts = {"copy": reference.read_text(), "right": right.read_text(), "wrong": wrong, "empty": ""}
    if kind == "student-tests":
        name = f"test_{name}"
        texts |= {"copy": texts["right"], "wrong": texts["right"].replace("(0)", "(-1)")}
    write(tmp_path / "class", {f"{student}/{name}": text for student, text in texts.items()})
    assert grader("grade", "class", "--assignment", folder, cwd=tmp_path).returncode == 0
    students = students_in(tmp_path / "reports")
    assert [students[each]["score"] for each in ("copy", "right", "empty")] == [10, 10, 0]
    assert 0 < students["wrong"]["score"] < 10
    (problem,) = students["wrong"]["problems"]
    assert problem["findings"][0]["example"] or kind == "student-tests"
    assert problem["rubric"][0]["how"] in (tmp_path / "reports/students/wrong.html").read_text()

    kit = tmp_path / "check.pyz"
    assert grader("kit", "student", "--assignment", folder, "--to", kit).returncode == 0
    with zipfile.ZipFile(kit) as archive:
        assert any("_pytest/" in each for each in archive.namelist()) == (kind in UNDER_PYTEST)
        assert b"25 * 60" not in archive.read("grader/assignment.pickle")
    is_bare = kind not in WITH_LIBRARIES
    python, other = (pythons()[0], pythons()[-1]) if is_bare else (sys.executable, sys.executable)
    assert check_with(kit, tmp_path / "class/right", python, is_bare)["score"] == 10
    (told,) = check_with(kit, tmp_path / "class/wrong", other, is_bare)["problems"]
    assert told["findings"][0]["kind"] == problem["findings"][0]["kind"]


def test_the_manual_shows_these_same_files():
    manual = (ROOT / "docs/assignments.md").read_text()
    shown = re.findall(r"`(\S+)` of `--kind (\S+)`:\n\n```\w+\n(.*?)```", manual, re.S)
    assert {kind for _, kind, _ in shown} == set(KINDS) == {p.name for p in EXAMPLES.iterdir()}
    for name, kind, text in shown:
        assert (EXAMPLES / kind / name).read_text() == text


def test_a_stored_assignment_of_format_2_keeps_its_marks(tmp_path):
    text = (STORED / "reference/sums.py").read_text()
    tests = "from sums import mean\ndef test_it():\n    assert mean([1, 3]) == 2\n"
    breaking = text.replace("total / len", "sum(numbers) / len")
    files = {"a/sums.py": text, "a/test_sums.py": tests, "b/sums.py": breaking}
    write(tmp_path / "class", files)
    assert grader("grade", "class", "--assignment", STORED, cwd=tmp_path).returncode == 0
    a, b = students_in(tmp_path / "reports").values()
    assert [[int(p["exact_score"]) for p in s["problems"]] for s in (a, b)] == [
        [8, 10, 10, 10],
        [5, 10, 10, 0],
    ]
    assert (a["score"], a["automatic_score"], a["max_score"]) == (None, 38, 40)

    run = grader("kit", "student", "--assignment", STORED, "--to", tmp_path / "check.pyz")
    assert "leaves out tests" in run.stdout and 'leaves out "Style"' in run.stdout
    with zipfile.ZipFile(tmp_path / "check.pyz") as archive:
        assert not any(b'there are no numbers")' in archive.read(n) for n in archive.namelist())
    you = check_with(tmp_path / "check.pyz", tmp_path / "class/a")
    assert (you["score"], you["max_score"]) == (28, 28)
    assert "cannot be checked here" in you["notes"][-1]
    assert "marks by hand" in you["problems"][0]["findings"][0]["message"]


def test_accepting_everyones_repairs_forgives_no_broken_rule(tmp_path):
    keys = "function: f\nforbid: [max]\ncases: [{args: [[1, 2]]}, {args: [[5, 3]]}]"
    folder = write_exercise(tmp_path / "a", keys, "def f(x): return sorted(x)[-1]")
    breaking = "def f(x): return max(x)"
    rows = "action,student,problem,value,comment\naccept,all,,,\naccept,b,,,\n"
    write(
        tmp_path,
        {"class/a/p.py": breaking, "class/b/p.py": breaking, "reports/overrides.csv": rows},
    )
    assert grader("grade", "class", "--assignment", folder, cwd=tmp_path).returncode == 0
    assert [each["score"] for each in students_in(tmp_path / "reports").values()] == [0, 10]
    page = (tmp_path / "reports/students/a.html").read_text()
    assert "But for the broken rule" in page and "repaired" not in page


def test_several_functions_in_one_file_with_a_helper(tmp_path):
    spec = """\
format: 2
problems:
  - {id: area, function: area, file: shapes.py, cases: [{args: [2, 3]}, {args: [1, 5]}]}
  - {id: fence, function: fence, file: shapes.py, cases: [{args: [2, 3]}, {args: [1, 5]}]}
  - {id: hello, cases: [{}]}
"""
    files = {
        "assignment.yaml": spec,
        "reference/shapes.py": (
            "from units import times\n\ndef area(a, b):\n    return times(a, b)\n\n"
            "def fence(a, b):\n    return times(2, a + b)\n\n"
            "if __name__ == '__main__':\n    print(area(1, 2))\n"
        ),
        "reference/units.py": "def times(a, b):\n    return a * b\n",
        "reference/hello.py": "print('Hello, World!')\n",
    }
    folder = write(tmp_path / "shapes", files)
    run = grader("verify", "--assignment", folder)
    assert run.returncode == 0, run.stdout
    assert grader("kit", "starter", "--assignment", folder, "--to", tmp_path / "s").returncode == 0
    starter = "def area(a, b):\n    pass\n\n\ndef fence(a, b):\n    pass\n"
    assert (tmp_path / "s/shapes.py").read_text() == starter


def test_a_made_up_starter_imports_the_supplied_files_and_no_other(exercise):
    reference = "import math\nfrom units import INCH\ndef f(n):\n    return math.ceil(n * INCH)\n"
    keys = "function: f\nsupplied: [units.py]\ncases: [{args: [2]}]"
    grade = exercise(keys, reference, {"units.py": "INCH = 2.54\n"})
    assert grade.assignment.starter("p") == "from units import INCH\n\n\ndef f(n):\n    pass\n"
