"""Gives a platform's kit the version of Python, and of each library, that it was built with.

This runs on whichever Python the platform has, so it uses nothing of the grader and nothing new.
"""

import json
import os
import subprocess
import sys


def _run(folder: str, *arguments: str) -> None:
    """Not in the student's folder, whose files could stand in for settings or a Python."""
    environment = dict(os.environ, UV_PYTHON_INSTALL_DIR=os.path.join(folder, "downloaded"))
    subprocess.run(arguments, cwd=folder, env=environment, stdout=sys.stderr, check=True)


def fitting_python(needs_file: str, folder: str) -> str:
    """This one, if it will do. Otherwise uv makes one in the folder, and downloads what it must."""
    with open(needs_file) as file:
        needs = json.load(file)
    if needs["python"] == "{}.{}".format(*sys.version_info) and not needs["libraries"]:
        return sys.executable
    os.makedirs(folder, exist_ok=True)
    _run(folder, sys.executable, "-I", "-m", "pip", "install", "--quiet", "--target", "uv", "uv")
    uv, python = os.path.join(folder, "uv/bin/uv"), os.path.join(folder, "venv/bin/python3")
    _run(folder, uv, "venv", "--no-project", "--python", needs["python"], "venv")
    if needs["libraries"]:
        _run(folder, uv, "pip", "install", "--compile", "--python", python, *needs["libraries"])
    return python


if __name__ == "__main__":
    fitting_python(*sys.argv[1:])
