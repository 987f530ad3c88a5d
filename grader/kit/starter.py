"""The statement, the starters and the supplied files, as students get them."""

from grader.errors import UnusableError
from grader.kinds.loading import Assignment


def starter_files(assignment: Assignment) -> dict[str, bytes]:
    files = {}
    if assignment.spec.statement:
        statement = assignment.bundle.path(assignment.spec.statement)
        files[statement.name] = statement.read_bytes()
    for problem, compiled in zip(assignment.spec.problems, assignment.suite.problems, strict=True):
        sharing = [each for each in assignment.spec.problems if each.file_name == problem.file_name]
        if len({each.starter for each in sharing} - {None}) > 1:
            raise UnusableError(
                f"The problems in {problem.file_name} have different starters. "
                'Give them one "starter", or each its own "file".'
            )
        files[problem.file_name] = assignment.starter(problem.id).encode()
        files = compiled.kind.handouts(assignment.bundle.read(problem.reference)) | files
    return files
