"""A listing of files that reads none of them, and looks the same for a folder and a zip."""

import os
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Literal, NamedTuple

from grader.intake import limits
from grader.text import text_of

Parts = tuple[str, ...]

LINK = "is a link, and links are not followed"
_CLUTTER = frozenset(
    {"__macosx", "__pycache__", "node_modules", "site-packages", "$recycle.bin"}
    | {"thumbs.db", "desktop.ini", "pyvenv.cfg", "icon\r"}
)
_VENV_PARTS = frozenset(
    {"bin", "scripts", "lib", "lib64", "libs", "library", "dlls", "include", "share", "etc"}
    | {"man", "ssl", "conda-meta", "cachedir.tag"}
)
_WINDOWS_JUNCTION = 0xA0000003


class UnreadableError(Exception):
    """The message continues a sentence that begins with the file's name."""


class Entry(NamedTuple):
    path: Parts
    # "git" stands for a .git folder, whose contents are never listed.
    kind: Literal["file", "folder", "git"] = "file"
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    # Why it cannot be opened, worded like an UnreadableError.
    trouble: str = ""
    # Known without reading, for a member of a zip.
    crc: int | None = None
    # When it was handed in, if the download says so.
    when: datetime | None = None
    # An earlier copy, which counts only if the instructor picks it.
    superseded: bool = False

    @property
    def name(self) -> str:
        return "/".join(self.path)

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.path[-1].strip())[1].lower()

    def read(self, most_bytes: int) -> bytes:
        if self.open is None:
            raise UnreadableError(self.trouble)
        data = b""
        if self.size <= most_bytes:
            try:
                with self.open() as file:
                    data = file.read(self.size + 1)
            except OSError as error:
                raise UnreadableError(cannot_read(error)) from error
            except Exception as error:  # zipfile and zlib raise many kinds for a damaged member.
                raise UnreadableError("is damaged inside its zip archive") from error
        if self.size > most_bytes:
            raise UnreadableError(f"is larger than the limit of {most_bytes // limits.MB} MB")
        if len(data) > self.size:
            raise UnreadableError("changed while it was being read")
        return data


def cannot_read(error: OSError) -> str:
    return f"cannot be read ({error.strerror or error})"


def clean_name(name: str) -> str:
    """Spell a name one way: macOS splits accents off, and old tools write no UTF-8."""
    if name.isascii():
        return name
    try:
        name.encode()
    except UnicodeEncodeError:
        name = text_of(os.fsencode(name))
    return unicodedata.normalize("NFC", name)


def is_venv(folder_name: str, names_inside: Collection[str]) -> bool:
    return folder_name == "venv" or "pyvenv.cfg" in names_inside or "conda-meta" in names_inside


def is_clutter(name: str, in_venv: bool) -> bool:
    """Only a venv's own parts are clutter: beginners do save their work at the top of one."""
    name = name.lower()
    return (
        name.startswith((".", "~$"))
        or name.endswith(("~", ".egg-info", ":zone.identifier"))
        or name in _CLUTTER
        or (in_venv and name in _VENV_PARTS)
    )


def file_entry(file: Path, path: Parts) -> Entry:
    return Entry(path, size=file.stat().st_size, open=partial(_open_file, file))


def list_folder(folder: Path, path: Parts, most: int) -> tuple[list[tuple[Entry, Path]], bool]:
    """List up to `most` children, each with its place on disk, and say if this is a venv."""
    with os.scandir(folder) as scan:
        children = {child.name: child for _, child in zip(range(most), scan, strict=False)}
    venv = is_venv(folder.name, children)
    listed = []
    for name, child in sorted(children.items()):
        if name == ".git":
            listed.append((Entry((*path, name), "git"), folder / name))
        elif not is_clutter(name, venv):
            # Unpacking a Windows zip elsewhere can leave its backslashes in the names.
            parts = [part for part in clean_name(name).split("\\") if part] or [name]
            listed.append((_entry(child, (*path, *parts)), folder / name))
    return listed, venv


def walk(root: Path, skip: Sequence[Path] = ()) -> Iterator[Entry]:
    """List all below a resolved `root`. Raises OSError only if the root itself is unreadable."""
    above_skipped = {parent for folder in skip for parent in folder.parents}
    pending: list[tuple[Parts, Path]] = [((), root)]
    while pending:
        path, folder = pending.pop()
        try:
            children, venv = list_folder(folder, path, limits.SOURCE_ENTRIES + 1)
        except OSError as error:
            if not path:
                raise
            yield Entry((*path, "*"), trouble=cannot_read(error))
            continue
        if path and not venv and folder not in above_skipped:
            yield Entry(path, "folder")
        for entry, place in children:
            if place in skip:
                continue
            if entry.kind != "folder":
                yield entry
            elif len(entry.path) < limits.FOLDER_DEPTH:
                pending.append((entry.path, place))
            else:
                yield Entry(entry.path, trouble=f"is over {limits.FOLDER_DEPTH} folders deep")


def _entry(child: os.DirEntry[str], path: Parts) -> Entry:
    try:
        status = child.stat(follow_symlinks=False)
        if child.is_symlink() or getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION:
            return Entry(path, trouble=LINK)
        if child.is_dir():
            return Entry(path, "folder")
        if child.is_file():
            return Entry(path, size=status.st_size, open=partial(_open_file, child.path))
    except OSError as error:
        return Entry(path, trouble=cannot_read(error))
    return Entry(path, trouble="is not an ordinary file")


def _open_file(file: str | Path) -> IO[bytes]:
    return open(file, "rb")
