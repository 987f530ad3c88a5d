"""Finds the files of decisions in a results folder: the instructor's, and each marker's."""

from pathlib import Path

from grader.marks.reading import combined, read_overrides
from grader.marks.records import Overrides
from grader.store import paths
from grader.store.seen import read_seen


def stored_name(path: Path, folder: Path) -> str:
    """As results.json names it: from the folder if it lies inside, so that both can be moved."""
    path, folder = path.resolve(), folder.resolve()
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


def overrides_in_use(folder: Path, last_used: str | None) -> tuple[Path, list[str]]:
    """The file that the last run used, while it is there, and warnings."""
    default = folder / paths.OVERRIDES
    if last_used in (None, paths.OVERRIDES):
        return default, []
    path = folder / str(last_used)
    if not path.is_file():
        return default, [f"The last run's overrides file, {path}, is gone. {default} is used."]
    unused = read_overrides(default)
    if unused.rows or unused.late_policy:
        return path, [
            f"The rows in {default} do not count, since the overrides file is {path}. "
            f"Move them there, or grade with --overrides {default}."
        ]
    return path, []


def read_decisions(folder: Path, overrides_file: str | Path | None = None) -> Overrides:
    """All that is decided for a results folder: the overrides file, and each marker's file.

    A relative `overrides_file` starts from the folder, as in results.json.
    """
    markers = {name: read_overrides(path, name) for name, path in marker_files(folder).items()}
    instructors = read_overrides(folder / (overrides_file or paths.OVERRIDES))
    return combined(instructors, markers, stray_files(folder), read_seen(folder))


def marker_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in _sent_back(folder) if path.suffix.lower() == ".csv"}


def stray_files(folder: Path) -> tuple[Path, ...]:
    """What lies among the markers' files and is not read, such as a workbook."""
    read = set(marker_files(folder).values())
    return tuple(path for path in _sent_back(folder) if path not in read)


def _sent_back(folder: Path) -> list[Path]:
    """A spreadsheet's lock file, a backup or a Mac's hidden twin is no one's."""
    return [
        path
        for path in sorted((folder / paths.MARKERS).glob("*"))
        if not path.name.startswith((".", "~$")) and not path.name.endswith("~")
    ]
