"""A Canvas download with something of everything in it, and the gradebook that goes with it."""

from downloads import Attempt, canvas, save_zip
from support import notebook, write

ASSIGNMENT = {
    "assignment.yaml": """\
format: 2
name: halves
title: Doubles and halves
problems:
  - id: double
    function: double
    rubric:
      - {id: answers, title: Right answers, points: 8}
      - {id: style, title: Style, points: 2, checks: manual}
    cases: [{args: [2]}, {args: [7]}, {args: [0]}, {args: [-3]}]
  - id: half
    function: half
    cases: [{args: [2]}, {args: [7]}, {args: [10]}, {args: [-3]}]
""",
    "reference/double.py": "def double(n):\n    return 2 * n\n",
    "reference/half.py": "def half(n):\n    return n // 2\n",
}
DOUBLE = "def double(n):\n    twice = n + n\n    return twice\n"
IMPORTS_TWICE = "from sums import twice\ndef double(n):\n    return twice(n)\n"
HALF = "def half(n):\n    return n // 2\n"
ROUNDS_TO_ZERO = "def half(n):\n    return int(n / 2)\n"
MARKUP = "</textarea></code><img src=x onerror=alert(1)>"
FIRST_ID = 1001
RIVALS, NO_COLON, MISNAMED, ONLY_A_PDF, SPARE_FILE, NOTEBOOK, LATE, HOSTILE = range(1001, 1009)
WITH_A_MODULE, ONLY_NOTES = 1018, 1019


def files_of(number):
    usual = {"double.py": DOUBLE, "half.py": ROUNDS_TO_ZERO if number % 10 == 0 else HALF}
    odd = {
        RIVALS: usual | {"half.py": ROUNDS_TO_ZERO, "half final.py": HALF},
        NO_COLON: usual | {"half.py": HALF.replace("):", ")")},
        MISNAMED: {"double.py": DOUBLE, "untitled.py": HALF.replace("half", "split")},
        WITH_A_MODULE: usual | {"double.py": IMPORTS_TWICE, "sums.py": "twice = lambda m: m + m\n"},
        ONLY_A_PDF: {"answers.pdf": b"%PDF-1.4\n"},
        SPARE_FILE: usual | {"scratch.py": "def unused():\n    return 1\n"},
        ONLY_NOTES: {"double.py": DOUBLE, "notes.py": "print(7 // 2)\n"},
        NOTEBOOK: {"work.ipynb": notebook("x = 1", DOUBLE, HALF)},
        HOSTILE: usual
        | {"double.py": f"# {MARKUP}\n# by Student1008 (A00100000, s1@example.edu)\n{DOUBLE}"},
    }
    return odd.get(number, usual)


def write_course(folder, size):
    write(folder / "halves", ASSIGNMENT)
    numbers = range(FIRST_ID, FIRST_ID + size)
    attempts = [Attempt(n, f"Student{n}", files_of(n), late=n == LATE) for n in numbers]
    save_zip(canvas(attempts), folder / "submissions")
    rows = "".join(f'"Student{n}, Sample",{n},A,\n' for n in numbers)
    write(
        folder, {"gradebook.csv": f"Student,ID,Section,Halves (77)\nPoints Possible,,,40\n{rows}"}
    )
    return folder
