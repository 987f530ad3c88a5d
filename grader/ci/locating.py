"""Finds the file in a repository that a result is about.

A result names its file by a label, which may lie in a zip or lack an LMS's prefix. An annotation
with no file is better than one on the wrong file, so whatever is in doubt gets None.
"""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from grader.intake.entries import clean_name, is_clutter
from grader.report.github import PathOf
from grader.results import ProblemResult, StudentResult
from grader.text import text_of


def in_class(source: Path) -> PathOf:
    root = source.resolve()
    listing = cache(lambda: list(_files(root, f"/{clean_name(root.name)}/")))

    def path_of(student: StudentResult, problem: ProblemResult) -> str | None:
        if not (label := problem["file"]):
            return None
        owner = student["identity"].get("download_prefix", student["id"])
        named = [(name, file) for name, file in listing() if name.endswith(label)]
        in_folder = [file for name, file in named if name.endswith(f"/{owner}/{label}")]
        loose = [
            file
            for name, file in named
            if name.rpartition("/")[2].startswith((owner, student["id"]))
        ]
        return _only_match(in_folder or loose, problem)

    return path_of


def in_own_work(paths: Sequence[Path]) -> PathOf:
    def path_of(student: StudentResult, problem: ProblemResult) -> str | None:
        label = problem["file"] or ""
        files = [p for p in paths if p.is_file() and clean_name(p.name) == label.rpartition("/")[2]]
        files += [file for path in paths for name, file in _files(path, "") if name == label]
        return _only_match(files, problem)

    return path_of


def _files(root: Path, lead: str) -> Iterator[tuple[str, Path]]:
    """Each file below `root`, with its name as intake spells it."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not is_clutter(name, in_venv=False)]
        for file in (Path(folder, name) for name in names):
            if not file.is_symlink():
                yield lead + "/".join(map(clean_name, file.relative_to(root).parts)), file


def _only_match(files: Sequence[Path], problem: ProblemResult) -> str | None:
    matches = {file.resolve() for file in files if _holds(file, problem)}
    return _within_repository(matches.pop()) if len(matches) == 1 else None


def _holds(file: Path, problem: ProblemResult) -> bool:
    try:
        return file.is_file() and (
            bool(problem["cells"]) or text_of(file.read_bytes()) == problem["source"]
        )
    except OSError:
        return False


def _within_repository(file: Path) -> str | None:
    """The workspace is the repository, unless that was checked out to a folder inside it."""
    workspace = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve()
    if not file.is_relative_to(workspace):
        return None
    inner = [folder for folder in reversed(file.parents) if folder.is_relative_to(workspace)]
    root = next((folder for folder in inner if (folder / ".git").exists()), workspace)
    return file.relative_to(root).as_posix()
