"""Windows Python under Wine, for a user whose name has a space and an accent in it."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from support import ROOT, plain_environment, write

from grader.files import cache_folder


class Windows:
    """Its streams are always pipes, in cp1252: Wine cannot give Python a file as one."""

    def __init__(self, python, prefix):
        self.python = python
        self.environment = plain_environment() | {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # which tests do not need
            "DISPLAY": "",
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": f"Z:{ROOT}",
            "USER": "Zoé Test",
        }

    def wine(self, *command, check=True):
        """For Wine's own programs, whose helpers live on and would hold a pipe open."""
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.environment, check=check, **nowhere)

    @contextmanager
    def started(self, *arguments, cwd):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = ["wine", self.python, *arguments]
        with subprocess.Popen(
            command, cwd=cwd, env=self.environment, encoding="cp1252", **pipes
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments, cwd, status=0):
        """Returns all that it printed."""
        with self.started(*arguments, cwd=cwd) as process:
            printed = "".join(process.communicate())
        assert process.returncode == status, printed
        assert "Traceback" not in printed
        return printed

    def grader(self, *arguments, **options):
        return self.run("-m", "grader", *arguments, **options)


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    if "GRADER_WINDOWS_PYTHON" not in os.environ or not shutil.which("wine"):
        pytest.skip("it needs Wine, and GRADER_WINDOWS_PYTHON: see docs/windows.md")
    folder = tmp_path_factory.mktemp("wine")
    (folder / "prefix").mkdir()
    system = Windows(os.path.abspath(os.environ["GRADER_WINDOWS_PYTHON"]), folder / "prefix")
    try:
        system.wine("wineserver", "--persistent")
        system.wine("wine", "winecfg", "-v", "win10")
        # Wasmtime gets its random bytes from a library that Wine 8 lacks. This one only forwards.
        write(folder, {"random.def": "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"})
        library = "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        link = ["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, "random.def"]
        subprocess.run(link, cwd=folder, check=True)
        # This prefix is thrown away, and the WebAssembly build is worth keeping.
        cache_folder().mkdir(parents=True, exist_ok=True)
        (folder / "prefix/drive_c/users/Zoé Test/AppData/Local/grader").symlink_to(cache_folder())
        # In a virtual environment, python.exe is a launcher that starts the real one.
        system.run("-m", "venv", "--without-pip", "--system-site-packages", "mon été", cwd=folder)
        system.python = str(folder / "mon été/Scripts/python.exe")
        yield system
    finally:
        system.wine("wineserver", "--kill", check=False)  # the processes of this prefix alone
        shutil.rmtree(folder, ignore_errors=True)
