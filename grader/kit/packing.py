"""Gathers the engine and its pure-Python libraries, and zips them the same way every time."""

import io
import stat
import zipfile
from collections.abc import Collection, Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

_ASSIGNMENTS = ("testcases", "reference")
_NOT_SOURCE = (".pyc", ".so", ".pyd", ".c", ".pyi", ".typed")


def _package_files(name: str, leave_out: Collection[str] = ()) -> dict[str, bytes]:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is a dependency of grader"
    root = Path(spec.origin).parent
    return {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for path in root.rglob("*")
        if path.is_file()
        and path.suffix not in _NOT_SOURCE
        and "__pycache__" not in path.parts
        and path.relative_to(root).parts[0] not in leave_out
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


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts wherever it was built
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
