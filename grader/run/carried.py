"""The files of pure-Python libraries, for a kit or a sandbox that has to carry them."""

import re
from collections.abc import Collection
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

# For a library, its modules and those that it needs on some Python, each with its project's name.
PARTS = {
    "pytest": {
        **dict.fromkeys(("pytest", "_pytest", "py"), "pytest"),
        "pytest_timeout": "pytest-timeout",
        **{name: name for name in ("pluggy", "iniconfig", "packaging", "pygments")},
        **{name: name for name in ("exceptiongroup", "typing_extensions")},
    }
}
# pytest colours only Python, and the other languages are most of Pygments.
_OTHER_LEXER = re.compile(r"pygments/lexers/(?!(__init__|_mapping|python|diff)\.py)")
_NOT_SOURCE = (".pyc", ".so", ".pyd", ".c", ".pyi", ".typed")


def package_files(name: str, leave_out: Collection[str] = ()) -> dict[str, bytes]:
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


def library_files(package: str, project: str | None = None) -> dict[str, bytes]:
    """A library's Python files, with its licence. `project` is its name on an index, if another."""
    files = package_files(package, ("test",))
    for file in distribution(project or package).files or ():
        if file.name.upper().startswith(("LICENSE", "LICENCE", "AUTHORS")):
            files[f"licences/{package}/{file.name}"] = file.read_binary()
    return files


def turtle_files() -> dict[str, bytes]:
    """This Python's turtle.py, for one that has none. Its licence is the comment at its top."""
    if not find_spec("turtle"):
        return {}
    files = package_files("turtle")
    return files | {"licences/turtle/LICENSE": files["turtle.py"].partition(b'"""')[0]}


def carried_files(library: str) -> dict[str, bytes]:
    return {
        name: content
        for module, project in PARTS[library].items()
        for name, content in library_files(module, project).items()
        if not _OTHER_LEXER.match(name)
    }
