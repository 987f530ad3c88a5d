"""Classroom 50 starts this in the student's checkout. The grader is in check.pyz, beside it."""

import os
import sys
import tempfile
from pathlib import Path

if __name__ == "__main__":
    here = Path(__file__).resolve()
    sys.path.insert(0, str(here.with_name("check.pyz")))
    from grader.ci.interpreter import fitting_python

    if "--again" not in sys.argv:
        folder = os.path.join(tempfile.gettempdir(), f"grader-{os.urandom(6).hex()}")
        python = fitting_python(str(here.with_name("needs.json")), folder)
        os.execv(python, [python, "-I", str(here), "--again"])
    sys.argv.pop()
    from grader.cli.running import run
    from grader.cli.student_kit import classroom50

    run(classroom50, "autograder.py")
