"""Small programs for the intake tests, which never run them."""

from grader.intake import Source, Wanted

THREE = (
    Wanted("p1", "willWordFitH", "p1.py"),
    Wanted("p2", "findHorizontally", "p2.py"),
    Wanted("p3", "findVertically", "p3.py"),
)
ONE = (Wanted("word_counter", "word_counter", "word_counter.py"),)
SCRIPTS = (Wanted("mean", None, "mean.py"), Wanted("median", None, "median.py"))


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
