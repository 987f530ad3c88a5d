"""Which overrides file a results folder goes by."""

from pathlib import Path

from grader.marks.reading import DEFAULT_FILE, read_overrides


def stored_name(path: Path, folder: Path) -> str:
    """As results.json names it: from the folder if it lies inside, so that both can be moved."""
    path, folder = path.resolve(), folder.resolve()
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


def overrides_in_use(folder: Path, last_used: str | None) -> tuple[Path, list[str]]:
    """The file that the last run used, while it is there, and warnings."""
    default = folder / DEFAULT_FILE
    if last_used in (None, DEFAULT_FILE):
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
