"""The reference runs in the same harness as a student's program, so a copy of it always passes."""

import json

import pytest
from support import graded_class, grader, kinds, scores, write

from grader.errors import UnusableError
from grader.kinds.loading import load_assignment

SCRIPT = "problems:\n  - id: hw\n    cases: [{stdin: a b c d}, {stdin: e f g h}, {stdin: '7'}]\n"
FUNCTION = """\
problems:
  - id: hw
    function: f
    rubric: [{id: answers, points: 9}, {id: quiet, points: 1, checks: output}]
    cases: [{args: [abc]}, {args: [abc], name: again}, {args: [wxyz], hidden: true}]
    random: {count: 20, values: [{text: abcdefgh, length: [3, 8]}]}
"""
REFERENCES = {
    "random": (SCRIPT, "import random\nprint(input(), random.random())"),
    "random again": (SCRIPT, "import random\nrandom.seed()\nprint(random.Random().random())"),
    "numpy": (
        SCRIPT,
        "import numpy as np\nprint(np.random.rand(), np.random.default_rng().random())",
    ),
    "secrets": (SCRIPT, "import secrets, uuid\nprint(input(), secrets.token_hex(), uuid.uuid4())"),
    "system random": (SCRIPT, "import random\nprint(input(), random.SystemRandom().random())"),
    "set order": (SCRIPT, "print(list(set(input().split())))"),
    "arguments": (SCRIPT, "import sys\nprint(sys.argv, __file__, input())"),
    "buffer": (SCRIPT, "import sys\nprint(sys.stdin.buffer.read())"),
    "descriptor": (SCRIPT, "print(open(0).read())"),
    "files": (SCRIPT, "open('report.txt', 'a').write(input())\nprint(open('report.txt').read())"),
    "exit": (SCRIPT, "import sys\ns = input()\nprint(s) if s.isdigit() else sys.exit('No number')"),
    "a pause": (SCRIPT, "print(input())\ninput('Press Enter')"),
    "random call": (FUNCTION, "import random\ndef f(s):\n    return random.sample(s, 3)"),
    "set call": (FUNCTION, "def f(s):\n    return list(set(s))"),
    "printing too": (FUNCTION, "def f(s):\n    print('checking', s)\n    return s[::-1]"),
    "own tests": (FUNCTION, "def f(s):\n    return s[1:]\nprint(f(input()))"),
    "exiting call": (FUNCTION, "def f(s):\n    return s if 'a' in s else exit('No a')"),
}


def assignment(spec, reference, **more):
    return {"assignment.yaml": spec, "reference/hw.py": reference, **more}


@pytest.mark.parametrize("name", REFERENCES)
def test_a_copy_of_the_reference_gets_full_marks(tmp_path, name):
    spec, text = REFERENCES[name]
    precious = {"report.txt": "mine"}
    write(tmp_path, precious)
    files = {"copy/hw.py": text, "idle/hw.py": "def f(s):\n    pass\n"}
    results = graded_class(tmp_path, assignment(spec, text, **precious), files)
    assert scores(results) == {"copy": 10, "idle": 0}
    assert json.loads((tmp_path / "reports/results.json").read_text())["warnings"] == []
    assert [path.read_text() for path in tmp_path.rglob("report.txt")] == ["mine", "mine"]


def test_each_case_has_a_seed_of_its_own_and_a_helper_is_seeded_too(tmp_path):
    spec = "problems:\n  - id: hw\n    cases: [{stdin: ''}, {stdin: ''}, {stdin: ''}]\n"
    reference = "import random\nprint(random.random())"
    files = {
        "helped/hw.py": "from dice import roll\nprint(roll())",
        "helped/dice.py": "def roll():\n    import random\n    return random.random()",
        "constant/hw.py": "print(0)",
    }
    results = graded_class(tmp_path, assignment(spec, reference), files)
    first = results["constant"]["findings"][0]["example"]["expected"]
    write(tmp_path / "class", {"constant/hw.py": f"print({first})"})
    assert scores(graded_class(tmp_path, tmp_path / "assignment", {})) == {
        "helped": 10,
        "constant": 0,
    }


def test_a_reference_may_be_slow_import_a_helper_and_read_files_elsewhere(tmp_path):
    write(tmp_path, {"far.txt": "2"})
    reference = f"""\
import os, time
from parts import FOUR
while time.thread_time() < 0.7: pass
assert os.path.exists('here.txt')
names = ['here.txt', {str(tmp_path / "far.txt")!r}, os.path.dirname(__file__) + '/beside.txt']
print(input(), *(open(name).read() for name in names), FOUR)
"""
    spec = "problems:\n  - id: hw\n    cases: [{stdin: a}]\n"
    more = {"reference/beside.txt": "3", "here.txt": "1", "parts.py": "FOUR = 4"}
    files = {"a/hw.py": "print(input(), 1, 2, 3, 4)"}
    assert scores(graded_class(tmp_path, assignment(spec, reference, **more), files)) == {"a": 10}


def test_a_function_that_only_prints_is_graded_on_what_it_prints(tmp_path):
    programs = {
        "right": "def f(s):\n    print(f'Hello, {s}! ')",
        "silent": "def f(s):\n    pass",
        "returns": "def f(s):\n    return f'Hello, {s}!'",
        "nearly": "def f(s):\n    print(f'Hello, {s[:7]}!')",
    }
    files = {f"{name}/hw.py": text for name, text in programs.items()}
    reference = "def f(s):\n    print('Hello, ' + s + '!')"
    results = graded_class(tmp_path, assignment(FUNCTION, reference), files)
    nearly = results.pop("nearly")
    assert scores(results) == {"right": 10, "silent": 0, "returns": 0}
    assert 3 < nearly["score"] < 9.5 and kinds(nearly) == ["wrong_output"]
    example = nearly["findings"][0]["example"]
    assert example["expected"] == f"Hello, {example['args'][0]}!" != example["actual"]


def test_a_references_failing_exit_is_compared(tmp_path):
    programs = {
        "same-words": "s = input()\nprint(s) if s.isdigit() else exit('No number')",
        "other-words": "s = input()\nprint(s) if s.isdigit() else exit('Digits, please')",
        "succeeds": "s = input()\nprint(s) if s.isdigit() else exit()",
        "says-nothing": "s = input()\nif s.isdigit(): print(s)",
        "crashes": "print(int(input()))",
    }
    files = {f"{name}/hw.py": text for name, text in programs.items()}
    results = graded_class(tmp_path, assignment(*REFERENCES["exit"]), files)
    assert [name for name, score in scores(results).items() if score == 10] == ["same-words"]
    assert "status that means failure" in results["says-nothing"]["findings"][0]["message"]


def test_a_reference_that_varies_is_refused(tmp_path):
    write(tmp_path, assignment(SCRIPT, "import time\nprint(input(), time.perf_counter())"))
    with pytest.raises(UnusableError, match="other answers on a second run"):
        load_assignment(str(tmp_path))


@pytest.mark.parametrize(("order", "warns"), [("list", True), ("sorted", False)])
def test_a_kit_warns_if_the_answers_depend_on_the_order_of_a_set(tmp_path, order, warns):
    write(tmp_path, assignment(FUNCTION, f"def f(s):\n    return ''.join({order}(set(s)))"))
    run = grader("kit", "student", "--assignment", tmp_path, "--to", tmp_path / "check.pyz")
    assert (run.returncode, "order of a set" in run.stderr) == (0, warns)


def test_a_seed_that_a_file_chooses_stands(tmp_path):
    reference = "import random\nrandom.seed(42)\ndef f(s):\n    return random.sample(s, 3)"
    files = {
        "own-generator/hw.py": reference.replace("random.seed(42)", "random = random.Random(42)"),
        "other-seed/hw.py": reference.replace("42", "7"),
    }
    results = graded_class(tmp_path, assignment(FUNCTION, reference), files)
    assert results["own-generator"]["score"] == 10 and results["other-seed"]["score"] < 3
