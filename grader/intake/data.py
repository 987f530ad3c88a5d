"""The data files that a student handed in beside a program, which it may read as it runs."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from grader.cases import Files
from grader.intake import limits, names
from grader.intake.entries import Entry, Parts, UnreadableError
from grader.source.outline import Outline, names_file

_FILE_READERS = frozenset({"open", "glob", "iterdir", "listdir", "loadtxt", "genfromtxt"})
_TEXT = frozenset({"", ".csv", ".dat", ".in", ".json", ".tsv", ".txt"})
_PORTABLE_NAME = re.compile(r'(?![. ])[^\\/:*?"<>|\0-\x1f]{1,60}')


def data_files(programs: Sequence[Outline], folder: Parts, entries: Iterable[Entry]) -> Files:
    """Those that the code names; and, since it may work a name out, small text files too."""
    strings = {text for program in programs for text in program.strings}
    used = {name for program in programs for name in program.mentioned}
    reads_files = any(name in _FILE_READERS or name.startswith("read_") for name in used)
    named, others = [], []
    for entry in entries:
        path = entry.path[len(folder) :]
        is_within = entry.kind == "file" and entry.path[: len(folder)] == folder and path
        if not is_within or entry.superseded:
            continue
        if not all(map(_PORTABLE_NAME.fullmatch, path)):
            continue
        if not all(names_file(strings, inner_folder) for inner_folder in path[:-1]):
            continue
        original = names.original_stem(path[-1]) + entry.suffix  # An LMS may have renamed it.
        if name := next((n for n in (path[-1], original) if names_file(strings, n)), None):
            named.append(("/".join((*path[:-1], name)), entry))
        elif entry.suffix in _TEXT and reads_files:
            others.append(("/".join(path), entry))
    files: dict[str, bytes] = {}
    for group, room in ((named, limits.DATA_BYTES), (others, limits.UNNAMED_DATA_BYTES)):
        # A file under its very name comes before a renamed copy.
        for name, entry in sorted(group, key=lambda each: len(each[1].name))[: limits.DATA_FILES]:
            if not any(_overlap(name, other) for other in files):
                with suppress(UnreadableError):  # The program then finds no such file, and says so.
                    files[name] = entry.read(room)
                    room -= len(files[name])
    return tuple(sorted(files.items()))


def _overlap(*paths: str) -> bool:
    """A zip can hold one name twice, or as both a file and a folder. A disk cannot."""
    shorter, longer = sorted((f"{path}/".casefold() for path in paths), key=len)
    return longer.startswith(shorter)
