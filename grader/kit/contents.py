"""What the kits for platforms share: their templates, and a private copy of an assignment."""

import sys
from importlib.metadata import packages_distributions, version
from importlib.resources import files as package_files
from pathlib import PurePath
from typing import Any

from grader.errors import UnusableError
from grader.kinds.loading import Assignment
from grader.run.carried import PARTS
from grader.run.inside.other_graders import STAND_INS
from grader.source.outline import outline


def template(name: str) -> str:
    """With "\\n" line ends, even from a checkout made on Windows."""
    return package_files("grader.kit").joinpath("templates").joinpath(name).read_text("utf-8")


def needs_of(assignment: Assignment) -> dict[str, Any]:
    """This Python's version, and those of the installed libraries that the assignment imports."""
    texts = (assignment.bundle.read(n) for n in assignment.bundle.files if n.endswith(".py"))
    modules = {name for text in texts for name in outline(text).imports}
    for reference in assignment.references.values():
        modules |= {*reference.program.imports, *reference.program.preload}
    own = {PurePath(name).stem for name in assignment.bundle.files}
    modules = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names
    modules -= {"grader", *own, *PARTS["pytest"], *STAND_INS}
    installed = packages_distributions() if modules else {}
    projects = {project for name in modules for project in installed.get(name, ())}
    return {
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "libraries": sorted(f"{name}=={version(name).partition('+')[0]}" for name in projects),
    }


def assignment_files(assignment: Assignment, parent: str) -> dict[str, bytes]:
    """All that grading reads, references and hidden cases included, in a folder of its name."""
    spec, bundle = assignment.spec, assignment.bundle
    named = [spec.statement, *(problem.starter for problem in spec.problems)]
    named += [name for problem in spec.problems for name, _ in problem.supplied]
    named += [name for problem in spec.problems for name in problem.reference_paths]
    named += [name for p in spec.problems for file in p.tests for name, _ in file.beside]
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
