"""Refuses to grade where pytest may already have obeyed a student's file."""

import os
import sys
from pathlib import Path

import pytest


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
