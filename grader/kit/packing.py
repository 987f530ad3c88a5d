"""Gathers the engine and its pure-Python libraries, and zips them the same way every time."""

import io
import stat
import zipfile
from collections.abc import Collection, Mapping

from grader.run.carried import carried_files, library_files, package_files, turtle_files
from grader.run.policy import CARRIED_LIBRARIES
from grader.suite.records import Suite

_ASSIGNMENTS = ("testcases", "reference")


def engine_files(leave_out: Collection[str] = ()) -> dict[str, bytes]:
    """The grader package, never with the shipped assignments that an installed copy holds."""
    return package_files("grader", (*_ASSIGNMENTS, *leave_out))


def carried_libraries(suite: Suite) -> dict[str, bytes]:
    """What has to run beside a student's program, or read it. Any may draw, for its own fun."""
    needed = {library for problem in suite.problems for library in problem.kind.libraries}
    linters = {}
    if any(item.style for problem in suite.problems for item in problem.rubric):
        linters = library_files("pycodestyle") | library_files("pyflakes")
    return linters | {
        f"{CARRIED_LIBRARIES}/{name}": content
        for files in (turtle_files(), *map(carried_files, needed))
        for name, content in files.items()
    }


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts wherever it was built
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
