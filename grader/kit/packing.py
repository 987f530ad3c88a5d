"""Gathers the engine and its pure-Python libraries, and zips them the same way every time."""

import io
import re
import stat
import zipfile
from collections.abc import Collection, Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from grader.run.policy import CARRIED_LIBRARIES
from grader.suite.records import Suite

# For a library, its modules and those that it needs on some Python, each with its project's name.
_PARTS = {
    "pytest": {
        **dict.fromkeys(("pytest", "_pytest", "py"), "pytest"),
        "pytest_timeout": "pytest-timeout",
        **{name: name for name in ("pluggy", "iniconfig", "packaging", "pygments")},
        **{name: name for name in ("exceptiongroup", "typing_extensions")},
    }
}
# pytest colours only Python, and the other languages are most of Pygments.
_OTHER_LEXER = re.compile(r"pygments/lexers/(?!(__init__|_mapping|python|diff)\.py)")
_ASSIGNMENTS = ("testcases", "reference")
_NOT_SOURCE = (".pyc", ".so", ".pyd", ".c", ".pyi", ".typed")


def _package_files(name: str, leave_out: Collection[str] = ()) -> dict[str, bytes]:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is a dependency of grader"
    root = Path(spec.origin).parent
    if not spec.submodule_search_locations:
        return {f"{name}.py": Path(spec.origin).read_bytes()}
    return {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for path in root.rglob("*")
        if path.is_file()
        and path.suffix not in _NOT_SOURCE
        and "__pycache__" not in path.parts
        and not any(path.is_relative_to(root / each) for each in leave_out)
    }


def engine_files(leave_out: Collection[str] = ()) -> dict[str, bytes]:
    """The grader package, never with the shipped assignments that an installed copy holds."""
    return _package_files("grader", (*_ASSIGNMENTS, *leave_out))


def library_files(package: str, project: str | None = None) -> dict[str, bytes]:
    """A library's Python files, with its licence. `project` is its name on an index, if another."""
    files = _package_files(package)
    for file in distribution(project or package).files or ():
        if file.name.upper().startswith(("LICENSE", "LICENCE", "AUTHORS")):
            files[f"licences/{package}/{file.name}"] = file.read_binary()
    return files


def carried_libraries(suite: Suite) -> dict[str, bytes]:
    """What has to run beside a student's program, if anything does."""
    needed = {library for problem in suite.problems for library in problem.kind.libraries}
    return {
        f"{CARRIED_LIBRARIES}/{name}": content
        for library in needed
        for module, project in _PARTS[library].items()
        for name, content in library_files(module, project).items()
        if not _OTHER_LEXER.match(name)
    }


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts wherever it was built
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
