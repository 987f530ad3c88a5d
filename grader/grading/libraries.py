"""The installed libraries that a program uses: whether one is lacking, and whether one changed."""

import hashlib
import os
import sys
from collections.abc import Iterable
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from grader.grading.attempt import Attempt
from grader.run.policy import package_folders
from grader.source.imports import KNOWN_LIBRARIES
from grader.source.statements import bound_names
from grader.source.usage import sets_up


def missing_library(done: Attempt) -> str | None:
    """One that the program really imports, and fails without, and that this machine lacks."""
    program = done.reading.program
    lacking = [
        name
        for name in sorted(KNOWN_LIBRARIES & program.imports)
        if not PathFinder.find_spec(name, list(package_folders()))
    ]
    if not lacking or not done.faulty:
        return None
    errors = [verdict.observation.error for verdict in done.faulty]
    errors += [
        error
        for (module, number), error in done.session.passed_over.items()
        for statement in ([] if module else program.statements[number : number + 1])
        if sets_up(statement, program.statements, program.names) or "*" in bound_names(statement)
    ]
    said = {error.message for error in errors if error and error.type_name == "ModuleNotFoundError"}
    return next((name for name in lacking if f"No module named '{name}'" in said), None)


def stamp_of(modules: Iterable[str]) -> str:
    """Changes when one of these libraries does, or one that it may depend on."""
    packages = {name.partition(".")[0] for name in modules} - (
        sys.stdlib_module_names - {"importlib"}
    )
    return _stamp(tuple(sorted(packages))) if packages else ""


@cache
def _stamp(packages: tuple[str, ...]) -> str:
    summary = hashlib.sha256()
    for folder in filter(os.path.isdir, package_folders()):
        # Each distribution's version is in the name of a folder.
        summary.update(ascii(sorted(set(os.listdir(folder)) - {"__pycache__"})).encode())
        for name in packages:
            for path in sorted([*Path(folder).glob(f"{name}.*"), *Path(folder, name).rglob("*")]):
                if path.suffix != ".pyc" and path.is_file():
                    status = path.stat()
                    summary.update(f"{path.name} {status.st_size} {status.st_mtime_ns}".encode())
    return summary.hexdigest()[:16]
