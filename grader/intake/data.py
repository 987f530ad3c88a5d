"""The data files that a student handed in beside a program, which it may read as it runs."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from grader.cases import Files
from grader.intake import limits, names
from grader.intake.entries import Entry, Parts, UnreadableError
from grader.source.outline import Outline, names_file

_FILE_READERS = frozenset(
    {"open", "glob", "iterdir", "listdir", "scandir", "walk", "connect", "load", "loadtxt"}
    | {"genfromtxt", "read"}
)
# Code that is laid unasked could take the place of a library.
_NO_DATA = frozenset({".py", ".pyc", ".ipynb", ".zip", ".pdf", ".docx"})
_PORTABLE_NAME = re.compile(r'(?![. ])[^\\/:*?"<>|\0-\x1f]{1,60}')


def data_files(
    programs: Sequence[Outline], folder: Parts, entries: Iterable[Entry]
) -> tuple[Files, tuple[str, ...]]:
    """Those that the code names, and small others too, since it may work a name out.

    With the paths of those that are left behind, for their size or their names.
    """
    strings = {text for program in programs for text in program.strings}
    used = {name for program in programs for name in program.mentioned}
    reads_files = any(name in _FILE_READERS or name.startswith("read_") for name in used)
    named, others, everything = [], [], set[str]()
    for entry in entries:
        path = entry.path[len(folder) :]
        is_within = entry.kind == "file" and entry.path[: len(folder)] == folder and path
        if not is_within or entry.superseded:
            continue
        if names_file(strings, path[-1]) or (reads_files and entry.suffix not in _NO_DATA):
            everything.add("/".join(path))
        if not all(map(_PORTABLE_NAME.fullmatch, path)):
            continue
        is_way_named = all(names_file(strings, inner_folder) for inner_folder in path[:-1])
        original = names.original_stem(path[-1]) + entry.suffix  # An LMS may have renamed it.
        name = next((n for n in (path[-1], original) if names_file(strings, n)), None)
        if name and is_way_named:
            named.append(("/".join((*path[:-1], name)), entry))
        elif entry.suffix not in _NO_DATA and reads_files:
            others.append(("/".join(path), entry))
    files: dict[str, bytes] = {}
    for group, room in ((named, limits.DATA_BYTES), (others, limits.UNNAMED_DATA_BYTES)):
        # A file under its very name comes before a renamed copy.
        group.sort(key=lambda each: (len(each[1].path), len(each[1].name)))
        for name, entry in group[: limits.DATA_FILES]:
            if not any(_overlap(name, other) for other in files):
                with suppress(UnreadableError):  # It is then among those left behind.
                    files[name] = entry.read(room)
                    room -= len(files[name])
    return tuple(sorted(files.items())), tuple(sorted(everything - files.keys()))


def _overlap(*paths: str) -> bool:
    """A zip can hold one name twice, or as both a file and a folder. A disk cannot."""
    shorter, longer = sorted((f"{path}/".casefold() for path in paths), key=len)
    return longer.startswith(shorter)
