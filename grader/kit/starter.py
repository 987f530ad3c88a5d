"""The statement and the starters, as students get them."""

from grader.assignment.loading import Assignment
from grader.assignment.spec import ProblemSpec
from grader.errors import UnusableError


def starter_text(assignment: Assignment, problem: ProblemSpec) -> str:
    if problem.starter:
        return assignment.bundle.read(problem.starter)
    if problem.function:
        parameters = ", ".join(assignment.solvers[problem.id].parameters)
        return f"def {problem.function}({parameters}):\n    pass\n"
    return f"# {problem.title}\n"


def starter_files(assignment: Assignment) -> dict[str, bytes]:
    files = {}
    if assignment.spec.statement:
        statement = assignment.bundle.path(assignment.spec.statement)
        files[statement.name] = statement.read_bytes()
    for problem in assignment.spec.problems:
        if problem.file_name in files:
            raise UnusableError(
                f'Two problems use the file {problem.file_name}. Give each its own "file".'
            )
        files[problem.file_name] = starter_text(assignment, problem).encode()
    return files
