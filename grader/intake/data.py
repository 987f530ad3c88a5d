"""The data files that a student handed in beside a program, which it may read as it runs."""

import re
from collections.abc import Iterable
from contextlib import suppress

from grader.intake import limits, names
from grader.intake.entries import Entry, Parts, UnreadableError

_USES_FILES = re.compile(r"\b(?:open|glob|listdir|loadtxt|genfromtxt|read_\w+)\(")
_TEXT = frozenset({"", ".csv", ".dat", ".in", ".json", ".tsv", ".txt"})
_PORTABLE_NAME = re.compile(r'(?![. ])[^\\/:*?"<>|\0-\x1f]{1,60}')


def data_files(code: str, folder: Parts, entries: Iterable[Entry]) -> tuple[tuple[str, bytes], ...]:
    """Those that the code names; and, since it may work a name out, small text files too."""
    named, others = [], []
    for entry in entries:
        path = entry.path[len(folder) :]
        is_within = entry.kind == "file" and entry.path[: len(folder)] == folder and path
        if not is_within or entry.superseded:
            continue
        is_quoted = f'"{path[-1]}"' in code or f"'{path[-1]}'" in code
        if entry.suffix in (".py", ".ipynb") and not is_quoted:  # A comment often names these.
            continue
        original = names.original_stem(path[-1]) + entry.suffix  # An LMS may have renamed it.
        if not all(map(_PORTABLE_NAME.fullmatch, path)) or any(p not in code for p in path[:-1]):
            continue
        if name := next((name for name in (path[-1], original) if name in code), None):
            named.append(("/".join((*path[:-1], name)), entry))
        elif entry.suffix in _TEXT and _USES_FILES.search(code):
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
