"""Classroom 50 starts this in the student's checkout. The grader is in check.pyz, beside it."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().with_name("check.pyz")))
    from grader.ci.classroom50 import autograde
    from grader.cli.running import run

    run(autograde, "autograder.py")
