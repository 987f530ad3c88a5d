"""`grader new`: a small assignment to start from, or a private copy of one."""

import re
import secrets
from pathlib import Path

from grader.assignment.bundle import REFERENCE_FOLDER, SPEC_FILE, find_folder, reference_folder
from grader.assignment.schema import SCHEMA_FILE, schema_text
from grader.errors import UnusableError
from grader.files import write_atomically
from grader.text import text_of

_EXAMPLES = Path(__file__).with_name("examples")
_FOR_EDITORS = f"# yaml-language-server: $schema={SCHEMA_FILE}\n"


def _files(folder: Path, prefix: str = "") -> dict[str, bytes]:
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        prefix + path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def _with_setting(spec: str, key: str, value: str) -> str:
    spec, replaced = re.subn(rf"(?m)^{key}:.*", f"{key}: {value}", spec, count=1)
    return spec if replaced else re.sub("(?m)^(?=problems:)", f"{key}: {value}\n", spec, count=1)


def require_empty(target: Path) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise UnusableError(f"{target} already exists and is not empty. Choose a new folder.")


def new_assignment(target: Path, original: str | None, kind: str, name: str = "") -> None:
    require_empty(target)
    folder = find_folder(original) if original else _EXAMPLES / kind
    files = _files(folder) | _files(reference_folder(folder), f"{REFERENCE_FOLDER}/")
    spec = text_of(files[SPEC_FILE])
    name = re.sub(r"[^\w.-]+", "-", name or target.resolve().name).strip("-.") or "assignment"
    spec = _with_setting(spec, "name", f'"{name}"')
    spec = _with_setting(spec, "seed", str(secrets.randbelow(10**9)))
    files[SPEC_FILE] = (spec if _FOR_EDITORS in spec else _FOR_EDITORS + spec).encode()
    files[SCHEMA_FILE] = schema_text()
    for file, content in files.items():
        write_atomically(target / file, content)
