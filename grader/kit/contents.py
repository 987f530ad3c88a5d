"""What the kits for platforms share: their templates, and a private copy of an assignment."""

from importlib.resources import files as package_files
from pathlib import PurePath

from grader.errors import UnusableError
from grader.kinds.loading import Assignment


def template(name: str) -> str:
    """With "\\n" line ends, even from a checkout made on Windows."""
    return package_files("grader.kit").joinpath("templates").joinpath(name).read_text("utf-8")


def assignment_files(assignment: Assignment, parent: str) -> dict[str, bytes]:
    """All that grading reads, references and hidden cases included, in a folder of its name."""
    spec, bundle = assignment.spec, assignment.bundle
    named = [spec.statement, *(problem.starter for problem in spec.problems)]
    named += [name for problem in spec.problems for name, _ in problem.supplied]
    named += [name for problem in spec.problems for name in problem.reference_paths]
    files = {}
    for name in sorted({*bundle.files, *bundle.data_files(), *filter(None, named)}):
        path = PurePath(spec.name, name)
        if path.anchor or ".." in path.parts:
            raise UnusableError(
                f"{bundle.path(name)} lies outside the assignment's folder, so it cannot go into "
                "the kit. Move it inside."
            )
        files[f"{parent}/{path.as_posix()}"] = bundle.path(name).read_bytes()
    return files
