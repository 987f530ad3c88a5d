"""The statement and the starters, as students get them."""

from grader.assignment.loading import Assignment
from grader.errors import UnusableError


def starter_files(assignment: Assignment) -> dict[str, bytes]:
    spec, bundle = assignment.spec, assignment.bundle
    files = {}
    if spec.statement:
        files[bundle.path(spec.statement).name] = bundle.path(spec.statement).read_bytes()
    for problem in spec.problems:
        if problem.starter:
            text = bundle.read(problem.starter)
        elif problem.function:
            text = f"def {problem.function}({', '.join(assignment.solvers[problem.id].parameters)}):\n    pass\n"
        else:
            text = f"# {problem.title}\n"
        if problem.file_name in files:
            raise UnusableError(
                f'Two problems have the file {problem.file_name}. Give each its own "file".'
            )
        files[problem.file_name] = text.encode()
    return files
