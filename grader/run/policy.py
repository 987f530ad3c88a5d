"""What a program may read, and how its interpreter is started."""

import os
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path
from typing import NamedTuple

import grader
from grader.cases import Limits
from grader.run.inside.messages import Policy

PACKAGE = Path(os.path.realpath(grader.__file__)).parent
CARRIED_LIBRARIES = "grader-libraries"  # in a kit: those that a program may import
WAYS_OUT = (
    "Grade on Linux, in WSL or in CI, without --wasm. Or give --portable, to run the programs with "
    "no sandbox."
)
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store")
_SYSTEM_FILES = (
    "/dev/random",
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/mime.types",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
)


class Sandbox(NamedTuple):
    """How to contain student code. Tests turn layers off to show what the others stop."""

    portable: bool = False
    private: tuple[str, ...] = ()  # folders to hide even if they lie among the libraries
    landlock: bool = True
    seccomp: bool = True
    audit_hook: bool = True
    wasm: bool = False
    may_weaken: bool = True  # where a layer does not work. That will do for one's own code.


class Trust(NamedTuple):
    """The reference's standing: a scratch folder, but no sandbox and none of a student's limits."""

    hash_seed: int = 0


@cache
def package_folders() -> tuple[str, ...]:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    in_use = [folder for folder in folders if folder in sys.path]
    installed = (f for f in in_use if Path(f).name in ("site-packages", "dist-packages"))
    carried = PACKAGE.with_name(CARRIED_LIBRARIES)
    return (*[str(carried)] * carried.is_dir(), *installed)


@cache
def readable_paths() -> tuple[str, ...]:
    base = Path(sys.base_prefix)
    paths = [sysconfig.get_path("stdlib"), str(Path(os.__file__).parent), *package_folders()]
    paths += [str(base / name) for name in ("lib", "lib64", "DLLs")]
    if sys.platform != "win32":
        paths += [*_SYSTEM_LIBRARIES, *_SYSTEM_FILES]
    return tuple(sorted({os.path.realpath(path) for path in paths if os.path.exists(path)}))


@cache
def private_paths(sandbox: Sandbox) -> tuple[str, ...]:
    """Every copy of the grader within reach holds the references and the hidden cases."""
    paths = {str(PACKAGE), *map(os.path.realpath, sandbox.private)}
    for readable in map(Path, readable_paths()):
        if readable.is_dir():
            for pattern in ("grader", "*-packages/grader", "python3*/*-packages/grader"):
                paths.update(os.path.realpath(copy) for copy in readable.glob(pattern))
    return tuple(sorted(paths))


def make_policy(
    standing: Sandbox | Trust, limits: Limits, scratch: str, preload: tuple[str, ...]
) -> Policy:
    policy: Policy = {
        "scratch": scratch,
        "readable": (),
        "private": (),
        # In a platform's kit, the reference needs the libraries that the kit carries too.
        "packages": (*map(os.path.abspath, sys.path), *package_folders()),
        "preload": preload,
        "audit_hook": False,
        "landlock": None,
        "seccomp": None,
        "limits": None,
    }
    if isinstance(standing, Trust):
        return policy
    return policy | {
        "readable": readable_paths(),
        "private": private_paths(standing),
        "packages": package_folders(),
        "audit_hook": standing.audit_hook,
        "limits": (limits.memory_mb, limits.file_mb, limits.total_seconds),
    }


def command(module: str, *arguments: str) -> list[str]:
    """Start without `site`, so that no .pth file runs. -I would ignore the fixed hash seed."""
    start = f"import sys; sys.path[0] = sys.argv.pop(); from {module} import main; main()"
    # A virtual environment's python.exe is only a launcher, whose child would escape our limits.
    python = getattr(sys, "_base_executable", None) if sys.platform == "win32" else None
    return [python or sys.executable, "-S", "-s", "-c", start, *arguments, str(PACKAGE.parent)]


def environment(standing: Sandbox | Trust, scratch: str) -> dict[str, str]:
    common = {
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch),
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "MALLOC_ARENA_MAX": "1",
        "MPLBACKEND": "Agg",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "TZ": "UTC0",
    }
    if isinstance(standing, Trust):
        # Python's own settings would make the reference behave unlike a student's copy of it.
        own = {k: v for k, v in os.environ.items() if k[:6] != "PYTHON" or k == "PYTHONHOME"}
        return own | common | {"PYTHONHASHSEED": str(standing.hash_seed)}
    needed_to_start = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "OPENBLAS_CORETYPE")
    own = {name: os.environ[name] for name in needed_to_start if name in os.environ}
    return own | common | dict.fromkeys(("HOME", "USERPROFILE"), scratch)
