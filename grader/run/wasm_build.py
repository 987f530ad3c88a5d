"""Builds the WebAssembly sandbox: a started CPython with the harness in it, compiled for this CPU.

That takes a while, so it is kept in the user's cache, under a digest of all that goes into it.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from filelock import FileLock

from grader.errors import UnusableError
from grader.files import cache_folder, remove_unused
from grader.run.carried import PARTS, carried_files
from grader.run.policy import PACKAGE, WAYS_OUT
from grader.source.imports import PYTEST_MODULES, USUAL_MODULES

COMPILED, FILES = "python.cwasm", "files"  # in a build's folder
_TOOLS = ("componentize-py", "wasmtime")
_INTERFACE = """
package grader:sandbox;
world job {
    import cpu-seconds: func() -> f64;
    export run: func(request: string);
}
"""
# componentize-py has no setting for the hash seed, and the order of a set must not differ from one
# build to the next. It links in any library that it finds, and this one runs before Python starts.
_FIXING_THE_SEED = r"""
(module
  (@dylink.0 (mem-info (memory 17 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $text i32))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (data (global.get $text) "PYTHONHASHSEED=0\00")
  (func (export "__wasm_call_ctors") (drop (call $putenv (global.get $text)))))
"""


def _own_files() -> dict[str, bytes]:
    paths = [*PACKAGE.glob("run/inside/**/*.*"), PACKAGE / "tagging.py"]
    files = {
        f"grader/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
        for path in sorted(paths)
        if path.suffix != ".pyc"
    }
    imports = (" ".join(sorted(names)) for names in (USUAL_MODULES, PYTEST_MODULES))
    packages = dict.fromkeys(("grader/__init__.py", "grader/run/__init__.py"), b"")
    return files | packages | {"imports.txt": "\n".join(imports).encode()}


@cache
def built() -> Path:
    """The build's folder. It has its name only once it is whole, and one process makes it."""
    try:
        versions = [version(name) for name in (*_TOOLS, *PARTS["pytest"].values())]
    except PackageNotFoundError as error:
        raise UnusableError(
            f"The WebAssembly sandbox needs {error.name}, which is not installed. It exists for "
            f"64-bit Intel and Arm Linux and macOS, and for 64-bit Intel Windows. {WAYS_OUT}"
        ) from error
    recipe = Path(__file__).read_bytes()
    inputs = ascii([_own_files(), versions, recipe, sys.platform, platform.machine()])
    folder = cache_folder() / f"wasm-{hashlib.sha256(inputs.encode()).hexdigest()[:16]}"
    try:
        if not folder.is_dir():
            _say("Building the WebAssembly sandbox. This happens once, and takes about a minute.")
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not folder.is_dir():
                    _build(folder)
        if os.access(folder, os.W_OK):
            os.utime(folder)
    except OSError as error:
        raise UnusableError(f"Cannot build the WebAssembly sandbox in {folder}: {error}") from error
    return folder


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _build(folder: Path) -> None:
    from wasmtime import wat2wasm

    remove_unused("wasm-" + "?" * 16)
    for other in folder.parent.glob(f"{folder.name}-*"):  # A build that was killed has left these.
        shutil.rmtree(other, ignore_errors=True)
    work = folder.with_name(f"{folder.name}-{os.urandom(4).hex()}")
    files = _own_files() | {f"libraries/{n}": each for n, each in carried_files("pytest").items()}
    files["seed.cpython-314-wasm32-wasi.so"] = bytes(wat2wasm(_FIXING_THE_SEED))
    try:
        for name, content in files.items():
            (work / FILES / name).parent.mkdir(parents=True, exist_ok=True)
            (work / FILES / name).write_bytes(content)
        (work / "job.wit").write_text(_INTERFACE)
        (work / "site-packages").mkdir()
        _say("  1 of 2: starting Python, and compiling its library")
        order = f"-d job.wit -w job componentize grader.run.inside.wasi -p {FILES} -o python.wasm"
        _step(work, "import componentize_py; componentize_py.script()", *order.split())
        _say("  2 of 2: compiling Python for this computer")
        start = "import sys; sys.path[0] = sys.argv[1]; from grader.run.wasm_server import *"
        _step(work, f"{start}; compile_ahead('python.wasm', '{COMPILED}')", str(PACKAGE.parent))
        (work / "python.wasm").unlink()
        work.rename(folder)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _step(work: Path, code: str, *arguments: str) -> None:
    """In a process of its own, which Ctrl-C ends at once, and which gives its memory back."""
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments],
        cwd=work,
        env=os.environ | {"VIRTUAL_ENV": str(work)},  # or it would take in all that is installed
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace")[-2000:].strip()
        raise UnusableError(f"The WebAssembly sandbox could not be built. {WAYS_OUT}\n{said}")
