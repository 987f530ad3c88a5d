"""Classroom 50 starts this in the student's checkout. The grader is in check.pyz, beside it."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().with_name("check.pyz")))
    from grader.cli.running import run
    from grader.cli.student_kit import classroom50

    run(classroom50, "autograder.py")
