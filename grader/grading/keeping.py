"""What a results folder keeps for the commands that are given nothing but that folder."""

from pathlib import Path

from grader.files import write_atomically
from grader.suite.loading import Assignment

STARTERS = "starters"


def keep_starters(assignment: Assignment, folder: Path) -> None:
    """As starters/<problem id>/<file name>."""
    for problem in assignment.spec.problems:
        starter = assignment.references[problem.id].starter()
        write_atomically(folder / STARTERS / problem.id / problem.file_name, starter)
