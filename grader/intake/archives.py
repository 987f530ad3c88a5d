"""Listing a zip archive, whose members are then read in memory and never unpacked."""

import io
import stat
import zipfile
from collections import defaultdict
from contextlib import ExitStack, suppress
from functools import partial
from typing import IO

from grader.intake import limits
from grader.intake.entries import (
    LINK,
    Entry,
    Parts,
    UnreadableError,
    cannot_read,
    clean_name,
    is_clutter,
    is_venv,
)

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_DIRECTORY_BYTES_PER_ENTRY = 300


def list_zip(archive: Entry, most_entries: int, opened: ExitStack) -> list[Entry]:
    """List the members by their paths in the archive; they are readable until `opened` closes."""
    try:
        if archive.open and archive.crc is None:
            file = opened.enter_context(archive.open())
        else:
            # Seeking backwards in a compressed member would unpack it again each time.
            file = opened.enter_context(io.BytesIO(archive.read(limits.INNER_ZIP_BYTES)))
        too_many = UnreadableError(f"holds more than the limit of {most_entries:,} files")
        if _directory_bytes(file) > most_entries * _DIRECTORY_BYTES_PER_ENTRY:
            raise too_many
        reader = opened.enter_context(zipfile.ZipFile(file))
    except UnreadableError:
        raise
    except PermissionError as error:
        raise UnreadableError(cannot_read(error)) from error
    except Exception as error:  # zipfile raises many kinds for a damaged archive.
        raise UnreadableError("is damaged, cut off, or not a zip archive") from error
    if len(reader.infolist()) > most_entries:
        raise too_many
    if sum(member.file_size for member in reader.infolist()) > limits.SOURCE_UNPACKED_BYTES:
        gigabytes = limits.SOURCE_UNPACKED_BYTES // (1024 * limits.MB)
        raise UnreadableError(f"would unpack to more than the limit of {gigabytes} GB")
    return _entries(reader)


def _directory_bytes(file: IO[bytes]) -> int:
    """The size of the table of contents, which zipfile would load whole before we could count."""
    file.seek(max(0, file.seek(0, io.SEEK_END) - 66_000))
    tail = file.read()
    end = tail.rfind(b"PK\x05\x06")
    if end >= 76 and tail.startswith(b"PK\x06\x06", end - 76):
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little") if end >= 0 else 0


def _entries(reader: zipfile.ZipFile) -> list[Entry]:
    members = [(_path(member), member) for member in reader.infolist()]
    inside: dict[Parts, set[str]] = defaultdict(set)
    for path, _ in members:
        for depth, name in enumerate(path[: limits.FOLDER_DEPTH]):
            inside[path[:depth]].add(name)
    venvs = {path for path, names in inside.items() if is_venv(path[-1] if path else "", names)}
    files = []
    folders: dict[Parts, Entry] = {}
    for path, member in members:
        is_folder = member.filename.endswith(("/", "\\"))
        for depth, name in enumerate(path):
            here = path[: depth + 1]
            if name == ".git":
                folders[here] = Entry(here, "git")
            if is_clutter(name, path[:depth] in venvs):
                break
            if here == path and not is_folder:
                files.append(_file(reader, member, path))
            elif len(here) >= limits.FOLDER_DEPTH:
                folders[here] = Entry(here, trouble=f"is over {limits.FOLDER_DEPTH} folders deep")
                break
            elif here not in venvs and here not in folders:
                folders[here] = Entry(here, "folder")
    return [*folders.values(), *files]


def _path(member: zipfile.ZipInfo) -> Parts:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        # macOS and many servers write UTF-8 without saying so; true cp437 is rarely valid UTF-8.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    parts = clean_name(name).replace("\\", "/").split("/")
    return tuple(part for part in parts if part not in ("", ".", ".."))


def _file(reader: zipfile.ZipFile, member: zipfile.ZipInfo, path: Parts) -> Entry:
    entry = Entry(path, size=member.file_size, crc=member.CRC)
    if stat.S_ISLNK(member.external_attr >> 16):
        return Entry(path, trouble=LINK)
    if member.flag_bits & _ENCRYPTED:
        return entry._replace(trouble="is locked with a password")
    # zipfile puts no bound on what one read of a bzip2 or LZMA member unpacks.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return entry._replace(trouble="is compressed by a method other than the usual Deflate")
    return entry._replace(open=partial(reader.open, member))
