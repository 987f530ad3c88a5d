"""Right and wrong answers, wrapped in beginners' habits, get the verdict that plain Python gives.

Set GRADER_PROGRAMS to try more programs of each kind than the few that every run tries.
"""

import json
import os
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest
from support import write

from grader.grading.examiner import Examiner, Task
from grader.intake.records import Source
from grader.kinds.loading import load_assignment
from grader.run.policy import Sandbox

PROGRAMS = int(os.environ.get("GRADER_PROGRAMS", 40))
BATCH = 20
NAMED, GENERATED = [[1, 2], [0], [3, 4, 5]], [7, 13, 20, 21]
HEAD = "numbers = [int(part) for part in input().split()]\n"
TAIL = "for number in numbers:\n    print(number, double(number))\n"
REFERENCE = "def double(n):\n    return 2 * n\n"
ASSIGNMENT = {
    "assignment.yaml": f"""\
limits: {{timeouts: 1}}
problems:
  - id: function
    function: double
    cases: {json.dumps([{"args": [n]} for n in (0, 1, 2)])}
    generator: hooks.py:numbers
  - id: boxed
    function: double
    boxes: {{variables: {{numbers: "[n]", number: n}}}}
    cases: {json.dumps([{"stdin": " ".join(map(str, case))} for case in NAMED])}
    generator: hooks.py:numbers
    stdin: hooks.py:typed
  - id: script
    cases: {json.dumps([{"stdin": " ".join(map(str, case))} for case in NAMED])}
    generator: hooks.py:numbers
""",
    "hooks.py": f"numbers = lambda rng: [('answers', [n]) for n in {GENERATED}]\n"
    "typed = '{}\\n'.format",
    "reference/function.py": REFERENCE,
    "reference/boxed.py": REFERENCE,
    "reference/script.py": HEAD + REFERENCE + TAIL,
    "starters/boxed.py": f"{HEAD}def double(n):\n    pass\n{TAIL}",
}
HELPER = """\
factor = 1
def start(value):
    global factor
    factor = value
def times(n):
    return factor * n
def twice(n):
    return n + n
"""
# In each, $ stands for a factor: usually the right one.
SET_UPS = [
    "FACTOR = $",
    "FACTOR = 1\nFACTOR += $ - 1",
    "def set_up():\n    global FACTOR\n    FACTOR = $\nset_up()",
    "def put(v):\n    globals()['FACTOR'] = v\ndef begin():\n    put($)\nbegin()",
    "for FACTOR in range($ + 1):\n    pass",
    "try:\n    FACTOR = int('x')\nexcept ValueError:\n    FACTOR = $",
    "if __name__ == '__main__':\n    FACTOR = $",
    "def main():\n    global FACTOR\n    FACTOR = $\n    double(1)\nmain()",
    "TABLE = {}\nalias = TABLE\nalias['by'] = $",
    "TABLE = {'by': 0}\ndef fill(table):\n    table.update(by=$)\nfill(TABLE)",
    "dir = {'by': $}",
    "import helper\nhelper.start($)",
    "from helper import *\nstart($)",
    "class Settings:\n    by = 0\nSettings.by = $",
    "import math\nmath.by = $",
]
DEFINITIONS = [
    "def double(n):\n    return $ * n",
    "def double(n):\n    return FACTOR * n",
    "def double(n):\n    return FACTOR * n",
    "def double(n):\n    return TABLE['by'] * n",
    "def double(n):\n    return dir['by'] * n",
    "def double(n):\n    return Settings.by * n",
    "def double(n):\n    import math\n    return getattr(math, 'by', $) * n",
    "def double(n):\n    return sum([n] * $)",
    "def double(n):\n    return 0 if n == 13 else 2 * n",
    "def double(n):\n    return n and $ + double(n - 1)",
    "def double(n):\n    pass",
    "double = lambda n: $ * n",
    "def other(n):\n    return $ * n\ndouble = other",
    "def double(n):\n    return later(n)",
    "def later(n):\n    return $ * n",
    "from helper import twice as double",
    "from helper import times as double",
    "import functools\n@functools.cache\ndef double(n):\n    return n + n",
    "def logged(f):\n    return lambda n: f(n)\ndouble = logged(double)",
    "def double(n, seen=[]):\n    seen.append(n)\n    return 2 * sum(seen)",
    "try:\n    def double(n):\n        return $ * n\n    1 / 0\nexcept Exception:\n    pass",
    "if True:\n    def double(n):\n        return $ * n",
    "class Box:\n    def double(n):\n        return $ * n\ndouble = Box.double",
]
OTHER_HABITS = [
    "double(3)",
    "result = double(4)\nresult += 1",
    "assert double(2) == 4",
    "assert double(2) == 5",
    "print(double(5))",
    "print('my answer')",
    "def test():\n    assert double(1) == 2\ntest()",
    "if __name__ == '__main__':\n    double(6)",
    "name = input('Name? ')",
    "exit()",
    "import sys\nsys.exit(0)",
    "unknown",
    "sum = 0",
    "n = 5\ni = 0",
    "del double",
    "import time\ntime.sleep(0.001)",
    "import os\nos.system('')",
    "import atexit\natexit.register(len, '')",
    "'''A remark.'''",
    "import maths",
    "from csv import read",
    "if input() == 'again':\n    pass",
    "try:\n    unknown\nexcept NameError:\n    FACTOR = $",
]
ABOUT_THE_INPUT = [
    "count = len(numbers)",
    "assert 13 not in numbers",
    "if 20 in numbers:\n    print('twenty')",
    "numbers = [each for each in numbers if each != 21]",
    "numbers = [each % 20 for each in numbers]",
    "numbers = list(numbers)",
    "FACTOR = 2 if numbers[0] != 7 else 3",
]
# The ruling for a function's file, in plain Python: each statement in turn, whatever it raises.
LOAD_AND_CALL = """
import ast, contextlib, io, sys
names = vars(sys.modules.setdefault(sys.argv[1] + "_", type(sys)(sys.argv[1])))
with contextlib.redirect_stdout(io.StringIO()):
    for statement in ast.parse(open("answer.py").read()).body:
        with contextlib.suppress(BaseException):
            exec(compile(ast.Module([statement], []), "answer.py", "exec"), names)
sys.exit(any(names["double"](n) != 2 * n for n in map(int, sys.argv[2:])))
"""


def program(kind, rng):
    pieces = [rng.choice(SET_UPS) for _ in range(rng.randint(0, 4))]
    pieces += [rng.choice(DEFINITIONS) for _ in range(rng.randint(1, 3))]
    pieces += [rng.choice(OTHER_HABITS) for _ in range(rng.randint(0, 2))]
    if rng.random() < 0.4:
        rng.shuffle(pieces)
    pieces = [p.replace("$", rng.choice("2222223")) + "\n" for p in pieces]
    if kind != "function":
        first = rng.choice([0, 0, rng.randint(0, len(pieces))])
        if rng.random() < 0.3:
            pieces.insert(rng.randint(first, len(pieces)), rng.choice(ABOUT_THE_INPUT) + "\n")
        pieces.insert(rng.choice([len(pieces), rng.randint(first, len(pieces))]), TAIL)
        pieces.insert(first, HEAD)
    return "".join(pieces)


def python(folder, *arguments, stdin=""):
    command = [sys.executable, "-B", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=folder)


def script_is_right(folder, stdin):
    run = python(folder, "answer.py", stdin=stdin)
    expected = "".join(f"{n} {2 * n}\n" for n in map(int, stdin.split()))
    waits_for_enter = "input('Name? ')" in run.stderr and "EOFError" in run.stderr
    return run.stdout.replace("Name? ", "") == expected and (not run.returncode or waits_for_enter)


def calls_are_right(folder, numbers, names=("answer", "__main__")):
    return any(not python(folder, "-c", LOAD_AND_CALL, name, *numbers).returncode for name in names)


def disagreement(kind, folder, result):
    if kind == "function":
        is_right = calls_are_right(folder, [*GENERATED, 0, 1, 2])
    else:
        inputs = [" ".join(map(str, case)) for case in NAMED] + list(map(str, GENERATED))
        is_right = all(script_is_right(folder, f"{each}\n") for each in inputs)
    if result["score"] is None or (result["score"] == 10) != is_right:
        return (
            f"it scores {result['score']}, and Python finds it {'right' if is_right else 'wrong'}"
        )
    for finding in result["findings"]:
        if "Traceback" in (finding["for_instructor"] or ""):
            return finding["for_instructor"]
        example = not result["provisional_edits"] and finding["example"]
        if example and kind == "function":
            numbers = [call[7:-1] for call in example["call"].splitlines()]
            if calls_are_right(folder, numbers, ["answer"]) and calls_are_right(
                folder, numbers, ["__main__"]
            ):
                return f"Python gets {example['call']} right"
        elif example and script_is_right(folder, example["stdin"]):
            return f"Python gets {example['stdin']!r} right"
    return None


@pytest.mark.parametrize("kind", ["function", "boxed", "script"])
@pytest.mark.parametrize(
    ("first", "wasm"),
    [(first, False) for first in range(0, PROGRAMS, BATCH)]
    + [pytest.param(n, True, marks=pytest.mark.slow) for n in range(0, PROGRAMS // 2, BATCH)],
)
def test_the_verdict_is_plain_pythons(tmp_path, kind, first, wasm):
    folder = write(tmp_path / "assignment", ASSIGNMENT)
    assignment = load_assignment(str(folder), sandbox=Sandbox(wasm=wasm))
    complaints, verdicts = [], set()
    with closing(Examiner(assignment, assignment.sandbox)) as examiner:
        for seed in range(first, first + BATCH):
            text = program(kind, Random(f"{kind} {seed}"))
            source = Source("answer.py", text, modules=(("helper", HELPER),) * ("helper" in text))
            result = examiner.examine(Task(kind, source)).result
            folder = write(tmp_path / str(seed), {"answer.py": text, "helper.py": HELPER})
            verdicts.add(result["status"])
            if complaint := disagreement(kind, folder, result):
                complaints.append(f"Seed {seed}: {complaint}\n{text}")
    assert not complaints, "\n".join(complaints)
    assert first or verdicts == {"passed", "failed"}
