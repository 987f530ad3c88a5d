"""The program's folder: lays a case's files, sees what has been written, and clears up."""

from __future__ import annotations

import os
import stat

from grader.run.inside.habits import flush_open_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.run.inside.messages import SentFiles

MOST_CHARACTERS = 200_000  # of one file; a checksum stands for the rest
BINARY = "(a binary file of "  # how the text that stands for one begins
_SIGNATURES = (b"%PDF-", b"\x80")  # of those that may have no zero byte: a PDF, and a pickle
_READ_ONLY = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)


def as_text(content: bytes) -> str:
    """With one kind of line end. On Windows, `csv` may well write "\\r\\r\\n"."""
    text = content.decode("utf-8", "backslashreplace")
    if b"\0" in content or content.startswith(_SIGNATURES):
        from zlib import crc32

        return f"{BINARY}{len(content):,} bytes, with checksum {crc32(content):08x})"
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return bounded(text, MOST_CHARACTERS)


def bounded(text: str, most: int) -> str:
    """The end of a long text stands as a checksum, so that it still has to be right."""
    if len(text) > most:
        text = "\n".join(line.rstrip() for line in text.rstrip().split("\n")) + "\n"
    if len(text) <= most:
        return text
    from zlib import crc32

    return f"{text[:most]}\n[and more, with checksum {crc32(text.encode('utf-8', 'replace')):08x}]"


class Folder:
    channel = "files"

    def __init__(self, path: str) -> None:
        self.path = path
        # The launcher has dated these long ago, so any write to one shows in its stamp.
        self.lasting = self._stamps()
        self.laid: dict[str, bytes] = {}

    def _stamps(self) -> dict[str, tuple[int, int] | None]:
        """Each plain file's size and time, and None for anything else. No link is followed."""
        found: dict[str, tuple[int, int] | None] = {}
        folders = [""]
        for folder in folders:  # It grows as it goes.
            for name in os.listdir(f"{self.path}/{folder}"):
                status = os.lstat(f"{self.path}/{folder}{name}")
                is_link = getattr(status, "st_reparse_tag", 0)
                is_file = stat.S_ISREG(status.st_mode) and not is_link
                found[folder + name] = (status.st_size, status.st_mtime_ns) if is_file else None
                if stat.S_ISDIR(status.st_mode) and not is_link:
                    folders.append(f"{folder}{name}/")
        return found

    def _read(self, name: str) -> bytes:
        with open(os.open(f"{self.path}/{name}", _READ_ONLY), "rb", buffering=0) as file:
            return file.read()

    def captured(self, is_last_step: bool) -> dict[str, str | None]:
        if is_last_step:
            flush_open_files()
        return self.written()

    def written(self) -> dict[str, str | None]:
        """The text of each file that is not as it was laid, or None if it has gone."""
        try:
            stamps = self._stamps()
            changed = {
                name: self._read(name)
                for name, stamp in stamps.items()
                if stamp and (name in self.laid or stamp != self.lasting.get(name))
            }
        except OSError:  # The program has made its own files unreadable.
            stamps, changed = {}, {}
        given = [*self.laid, *(name for name, stamp in self.lasting.items() if stamp)]
        gone: dict[str, str | None] = {name: None for name in given if not stamps.get(name)}
        return gone | {n: as_text(c) for n, c in changed.items() if c != self.laid.get(n)}

    def is_clear(self) -> bool:
        try:
            return not self.laid and self._stamps() == self.lasting and os.getcwd() == self.path
        except OSError:
            return False

    def clear(self) -> bool:
        """Returns False if only a new process can have the folder as it was."""
        try:
            os.chdir(self.path)
            for name, stamp in reversed(self._stamps().items()):
                if name not in self.lasting:
                    (os.remove if stamp else os.rmdir)(f"{self.path}/{name}")
        except OSError:
            return False
        self.laid = {}
        return self.is_clear()

    def lay(self, files: SentFiles) -> None:
        self.laid = dict(files)
        for name, content in files:
            if "/" in name:
                os.makedirs(os.path.dirname(f"{self.path}/{name}"), exist_ok=True)
            with open(f"{self.path}/{name}", "wb") as file:
                file.write(content)

    def lay_again(self) -> bool:
        """A student's own tests may have replaced a case's file as their code loaded.

        Returns whether the loading has left any other file.
        """
        changed = self.written()
        if not changed.keys().isdisjoint(self.laid):
            try:  # noqa: SIM105
                self.lay(tuple(self.laid.items()))
            except OSError:
                pass  # They have put a folder in its place, and the step will fail on that.
        return bool(changed.keys() - self.laid.keys())
