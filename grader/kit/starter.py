"""The statement and the starters, as students get them."""

from grader.errors import UnusableError
from grader.suite.loading import Assignment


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
        files[problem.file_name] = assignment.references[problem.id].starter().encode()
    return files
