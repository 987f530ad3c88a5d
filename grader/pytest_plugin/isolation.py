"""Keeps students' files out of pytest's own process, and out of its xdist workers."""

import os
import site
import sys
from pathlib import Path

import pytest


def shut_out_submissions(config: pytest.Config, source: str) -> None:
    """Runs before any conftest.py is looked for, and before the engine is imported."""
    config.known_args_namespace.noconftest = True
    root = (config.invocation_params.dir / source).resolve()
    # `python -m pytest` and the `pythonpath` setting add folders. A venv may lie in SOURCE too.
    homes = (sys.prefix, sys.base_prefix, site.getuserbase())
    installed = [home for home in (Path(each).resolve() for each in homes) if home != root]

    def is_students(folder: Path) -> bool:
        return folder.is_relative_to(root) and not any(
            folder.is_relative_to(home) and home.is_relative_to(root) for home in installed
        )

    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    patch.setattr(sys, "path", [each for each in sys.path if not is_students(Path(each).resolve())])
    patch.setenv("PYTHONSAFEPATH", "1")  # An xdist worker starts with `python -c`.


def refuse_students_settings(config: pytest.Config, source: Path, is_one_student: bool) -> None:
    """pytest obeys its settings file before it loads any plugin, so all we can do is not grade."""
    here, root = config.invocation_params.dir.resolve(), source.resolve()
    if config.inipath and not config.option.inifilename:
        folder = config.inipath.parent.resolve()
        is_students = folder.is_relative_to(root) and (is_one_student or folder != root)
        if is_students and (config.getini("addopts") or config.getini("pythonpath")):
            raise pytest.UsageError(
                f"pytest took its settings from {config.inipath}, which may be a student's. "
                f"Add -c {os.devnull}, or -c and a settings file of your own."
            )
    uses_workers = getattr(config.option, "numprocesses", None)
    ignores_safe_path = sys.version_info < (3, 11)
    if ignores_safe_path and uses_workers and here.is_relative_to(root) and any(here.glob("*.py")):
        raise pytest.UsageError(
            "On Python 3.10, xdist's workers would import from this folder, which holds "
            "students' files. Run pytest from outside SOURCE."
        )
