"""Small programs for the intake tests, which never run them."""

from grader.intake.records import Source
from grader.kinds.function import Function
from grader.kinds.script import Script


def asking_for(function, problem_id):
    return Function(f"{problem_id}.py", function, names=(function,)).wanted(problem_id)


THREE = (
    asking_for("willWordFitH", "p1"),
    asking_for("findHorizontally", "p2"),
    asking_for("findVertically", "p3"),
)
ONE = (asking_for("word_counter", "word_counter"),)
SCRIPTS = tuple(Script(f"{name}.py").wanted(name) for name in ("mean", "median"))


def program(function, body="return 1"):
    return f"def {function}(puzzle, word):\n    {body}\n"


FIT, ACROSS, DOWN = (program(problem.function) for problem in THREE)
OTHER_ACROSS = program("findHorizontally", "return 2")
ACROSS_STARTER = program("findHorizontally", "pass")
COUNTER = program("word_counter")
ALL = {"p1.py": FIT, "p2.py": ACROSS, "p3.py": DOWN}
ALL_FOUND = {"p1": "p1.py", "p2": "p2.py", "p3": "p3.py"}
ALL_UNCLEAR = {"p1": "?", "p2": "?", "p3": "?"}
PDF = b"%PDF-1.7\n\x00\x01\x02"


def files_of(submission):
    """Each problem's file name, or "?" where a person must look."""
    for found in submission.work.values():
        assert isinstance(found, Source) or "could not be read (" not in found.reason
    return {
        problem: found.file_name if isinstance(found, Source) else "?"
        for problem, found in submission.work.items()
    }
