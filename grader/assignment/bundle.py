"""An assignment's files, held in memory so that they can travel to another machine."""

import builtins
import difflib
import hashlib
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import ModuleType
from typing import Any

from grader.assignment.spec import Hook
from grader.errors import UnusableError
from grader.source.outline import names_file, outline
from grader.text import text_of

SPEC_FILE = "assignment.yaml"
REFERENCE_FOLDER = "reference"
_PACKAGE = Path(__file__).resolve().parent.parent


def _without_a_keyboard(*prompt: object) -> str:
    """In the place of `input`, which would leave the whole run waiting."""
    raise EOFError("a hook has no keyboard, so it cannot call input()")


def shipped_root() -> Path:
    """The folder of `testcases` and `reference`: inside a wheel's package, beside a checkout's."""
    return _PACKAGE if (_PACKAGE / "testcases").is_dir() else _PACKAGE.parent


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in shipped_root().glob(f"testcases/*/{SPEC_FILE}"))


def find_folder(name_or_folder: str) -> Path:
    """A bare shipped name wins, or a student's folder of that name would run as the assignment."""
    path, names = Path(name_or_folder), shipped_names()
    if name_or_folder in names:
        shipped = shipped_root() / "testcases" / name_or_folder
        if (path / SPEC_FILE).is_file() and path.resolve() != shipped:
            print(f"Using the shipped {path}. For the folder here, give ./{path}", file=sys.stderr)
        return shipped
    if path.is_file() and path.name == SPEC_FILE:
        path = path.parent
    if (path / SPEC_FILE).is_file():
        return path
    close = difflib.get_close_matches(name_or_folder, names, n=1)
    raise UnusableError(
        f'Unknown assignment "{name_or_folder}". '
        + (f'Did you mean "{close[0]}"? ' if close else "")
        + f"Give one of {', '.join(names)}, or a folder that holds an {SPEC_FILE}."
    )


def reference_folder(folder: Path) -> Path:
    """Its own `reference`, or else `reference/<name>` beside the `testcases` that holds it."""
    beside = folder.resolve().parent.parent / REFERENCE_FOLDER / folder.resolve().name
    own = folder / REFERENCE_FOLDER
    return beside if beside.is_dir() and not own.is_dir() else own


def inside_name(name: str) -> str | None:
    """A relative path, with forward slashes. None if it could leave its folder on any system."""
    path = PureWindowsPath(name)
    return None if path.anchor or ".." in path.parts or not path.parts else path.as_posix()


class Bundle:
    """Keeps every file that is read from the folder. A copy made by pickle has only those."""

    has_followed_a_path_out = False  # of its folders, or through a link

    def __init__(self, folder: Path) -> None:
        self.label = str(folder)
        self.folder: Path | None = folder
        self.files: dict[str, str] = {}
        self.parsed: dict[str, Any] = {}  # the YAML files, while the assignment is being read
        self._modules: dict[str, ModuleType] = {}
        for path in sorted(folder.glob("*.py")):
            self.read(path.name)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "folder": None,
            "files": self.files,
            "_modules": {},
            "parsed": {},
        }

    def only(self, names: set[str]) -> "Bundle":
        part = Bundle.__new__(Bundle)
        files = {name: self.files[name] for name in sorted(names)}
        part.__dict__.update(self.__getstate__(), label="assignment", files=files)
        return part

    def folders(self) -> list[Path]:
        return [self.folder, reference_folder(self.folder)] if self.folder else []

    def path(self, name: str) -> Path:
        folder = self.folder or Path(self.label)
        first, _, rest = name.partition("/")
        return reference_folder(folder) / rest if first == REFERENCE_FOLDER else folder / name

    def has(self, name: str) -> bool:
        return name in self.files or (self.folder is not None and os.path.isfile(self.path(name)))

    def holds(self, name: str) -> bool:
        """Whether it lies inside, once links are followed."""
        path = self.path(name).resolve()
        return any(path.is_relative_to(folder.resolve()) for folder in self.folders())

    def files_in(self, name: str) -> list[str]:
        """A folder's files, or a file itself."""
        top = self.path(name)
        paths = (path.relative_to(top) for path in sorted(top.rglob("*")) if path.is_file())
        wanted = (p for p in paths if not any(x.startswith((".", "__pycache__")) for x in p.parts))
        return [f"{name}/{path.as_posix()}" for path in wanted] if top.is_dir() else [name]

    def solutions(self, verdict: str, problem_id: str, loose_too: bool = False) -> list[str]:
        """The sample solutions that are filed as "right" or "wrong"."""
        top = f"solutions/{verdict}"
        folders = [top] * loose_too + [f"{top}/{problem_id}"]
        return sorted(f"{f}/{path.name}" for f in folders for path in self.path(f).glob("*.py"))

    def read_bytes(self, name: str) -> bytes:
        parts = PurePosixPath(name).parents[:-1]
        is_linked = any(self.path(str(each)).is_symlink() for each in parts)
        self.has_followed_a_path_out |= is_linked or inside_name(name) is None
        try:
            return self.path(name).read_bytes()
        except OSError as error:
            raise UnusableError(f"Cannot read {self.path(name)}: {error.strerror}.") from error

    def read(self, name: str) -> str:
        if name not in self.files:
            self.files[name] = text_of(self.read_bytes(name))
        return self.files[name]

    def other_files(self) -> list[str]:
        """The files that are not Python, in its folders and in those just inside them."""
        found = (
            prefix + path.relative_to(folder).as_posix()
            for folder, prefix in zip(self.folders(), ("", f"{REFERENCE_FOLDER}/"), strict=False)
            for path in (*folder.glob("*"), *folder.glob("*/*"))
            if path.suffix not in (".py", ".pyc") and path.is_file()
        )
        return sorted(set(found) - self.files.keys())

    def data_files(self) -> list[str]:
        """Those of the other files that its Python names, and so may read."""
        code = [text for name, text in self.files.items() if name.endswith(".py")]

        def is_named(name: str) -> bool:
            # Parsing is slow, and a text without the name cannot have it in a string.
            return any(name in text and names_file(outline(text).strings, name) for text in code)

        return [path for path in self.other_files() if is_named(path.rpartition("/")[2])]

    def digest(self) -> str:
        summary = hashlib.sha256(ascii(sorted(self.files.items())).encode())
        for name in self.data_files():
            summary.update(self.path(name).read_bytes())
        return summary.hexdigest()

    def module(self, name: str) -> ModuleType:
        """Load one of the assignment's Python files. It can import the others by name."""
        if name not in self._modules:
            module = ModuleType(f"assignment_{id(self)}_{Path(name).stem}")
            module.__file__ = str(self.path(name).absolute())
            module.__dict__["__builtins__"] = vars(builtins) | {
                "__import__": self._import,
                "input": _without_a_keyboard,
            }
            self._modules[name] = sys.modules[module.__name__] = module
            try:
                # A hook judges by its asserts, which `python -O` would leave out.
                code = compile(self.read(name), name, "exec", dont_inherit=True, optimize=0)
                exec(code, module.__dict__)
            except UnusableError:
                raise
            except (Exception, SystemExit) as error:
                raise self.blame(error, name, "cannot be loaded") from error
        return self._modules[name]

    def function(self, hook: Hook | None) -> Callable[..., Any] | None:
        return getattr(self.module(hook.file), hook.function) if hook else None

    def _import(self, name: str, *rest: Any, **keywords: Any) -> ModuleType:
        if f"{name}.py" in self.files:
            return self.module(f"{name}.py")
        return builtins.__import__(name, *rest, **keywords)

    def blame(self, error: BaseException, name: str, what: str) -> UnusableError:
        """An error in the assignment's own Python, with its file and line and no traceback."""
        line = error.lineno if isinstance(error, SyntaxError) else None
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in self.files:
                name, line = frame.filename, frame.lineno
        where = f"{self.path(name)}:{line}" if line else str(self.path(name))
        return UnusableError(f"{where}: {what}: {type(error).__name__}: {error}")
