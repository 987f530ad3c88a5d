"""The workflows for GitHub Actions, each with the files that it needs in the repository."""

import json
import re
import zipfile
from pathlib import Path, PureWindowsPath

from grader.errors import UnusableError
from grader.kinds.loading import Assignment
from grader.kit.contents import assignment_files, needs_of, template
from grader.kit.student import student_kit

# Intake passes over a folder whose name starts with a dot, so this is never taken for a student.
PRIVATE_FOLDER = ".github/grader"
_GIT_URL = re.compile(r"(?:git\+)?(?P<scheme>https|ssh|file)://(?P<host>[^/\s]*)/\S+")
_SSH_SHORTHAND = re.compile(r"([\w.-]+@[\w.-]+):/?(\S+)")


def student_files(assignment: Assignment, source: str, pass_mark: str) -> dict[str, bytes]:
    workflow = _workflow(
        "check.yml", assignment, source=_inside_repository(source), pass_mark=pass_mark
    )
    return workflow | {"check.pyz": student_kit(assignment)}


def staff_files(
    assignment: Assignment, source: str, pass_mark: str, wheel_or_url: str
) -> dict[str, bytes]:
    files = assignment_files(assignment, PRIVATE_FOLDER)
    if wheel_or_url.endswith(".whl"):
        install_from = f"{PRIVATE_FOLDER}/{Path(wheel_or_url).name}"
        files[install_from] = _wheel(Path(wheel_or_url))
    else:
        install_from = _git_url(wheel_or_url)
    return files | _workflow(
        "grade.yml",
        assignment,
        source=_inside_repository(source),
        pass_mark=pass_mark,
        assignment=f"{PRIVATE_FOLDER}/{assignment.spec.name}",
        install_from=install_from,
    )


def _workflow(name: str, built: Assignment, **values: str) -> dict[str, bytes]:
    """Each value becomes a quoted string, where the template has its $name."""
    needs = needs_of(built)
    values |= {"python": needs["python"], "libraries": " ".join(needs["libraries"])}
    for value in values.values():
        if "${{" in value or not value.isprintable():
            raise UnusableError(f"A workflow cannot hold {value!r} as plain text. Rename it.")
    text = re.sub(
        r"\$([a-z_]+)$",
        lambda slot: json.dumps(values[slot[1]], ensure_ascii=False),
        template(name),
        flags=re.MULTILINE,
    )
    return {f".github/workflows/{name}": text.encode()}


def _inside_repository(source: str) -> str:
    path = PureWindowsPath(source)  # It reads both kinds of slash.
    if path.anchor or ".." in path.parts:
        raise UnusableError(
            f"--source {source} is not inside the repository. "
            "Give it from the repository's top, such as submissions."
        )
    return path.as_posix()


def _wheel(path: Path) -> bytes:
    way_out = "Give --staff the file that `python -m build --wheel` makes in grader's checkout."
    try:
        with zipfile.ZipFile(path) as wheel:
            if "grader/cli/grade.py" not in wheel.namelist():
                raise UnusableError(f"{path} is not a wheel of this grader. {way_out}")
        return path.read_bytes()
    except (OSError, zipfile.BadZipFile) as error:
        raise UnusableError(f"Cannot read the wheel {path}: {error}. {way_out}") from error


def _git_url(text: str) -> str:
    if shorthand := _SSH_SHORTHAND.fullmatch(text):
        text = f"ssh://{shorthand[1]}/{shorthand[2]}"
    url = _GIT_URL.fullmatch(text)
    if url is None:
        raise UnusableError(
            f'--staff needs the path of a .whl file or a git URL (https or ssh), and "{text}" is '
            "neither. A bare name would install whatever an index holds under it."
        )
    user = url["host"].rpartition("@")[0]
    if ":" in user or (user and url["scheme"] != "ssh"):
        raise UnusableError(
            "The URL holds a password or a token, which would be committed. Give a wheel instead."
        )
    return "git+" + text.removeprefix("git+")
