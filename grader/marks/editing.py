"""Changing rows in a file of decisions, and leaving every other character of it as it was."""

import csv
import io
import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.files import replacing
from grader.marks.reading import column_positions, entries_of, overrides_from, read_table
from grader.marks.records import Overrides, TypedRow
from grader.marks.template import template
from grader.sheets import Sheet, Style, as_text, sheet_bytes

_SIGNED_NUMBER = re.compile(r"[+-][\d.,]+%?")


class ChangedMeanwhileError(UnusableError):
    """What was to be changed is no longer as the person saw it."""


class RowEdit(NamedTuple):
    """Adds a row, removes one, or puts one in another's place."""

    marker: str | None  # whose file; None for the instructor's
    old: TypedRow | None
    new: TypedRow | None

    def inverse(self) -> "RowEdit":
        return RowEdit(self.marker, self.new, self.old)


def content_of(path: Path) -> bytes:
    """A missing file is an empty one."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise UnusableError(f"Cannot read {path}: {error.strerror}.") from error


class DecisionFile:
    """A file as it was at one moment."""

    def __init__(self, path: Path, marker: str | None, draft: Path | None = None):
        self.path, self.marker = path, marker
        source = draft or path
        self.content = content_of(source)
        self._sheet = read_table(source) if self.content else None
        self.entries = entries_of(self._sheet, path) if self._sheet else {}
        self.overrides: Overrides = overrides_from(self.entries.items(), path, marker)

    def apply(self, edits: Sequence[RowEdit]) -> tuple["DecisionFile", list[RowEdit]]:
        """Returns once it is on the disk, with the new file and the edits as they were made."""
        content, made = self._edited(edits)
        return self.replace(content), made

    def replace(self, content: bytes) -> "DecisionFile":
        """Replaces it whole, and only by a file that can be read back. No content removes it."""
        target = self.path.resolve()
        with replacing(target) as file:
            if target.exists():
                target.open("r+b").close()  # Renaming would get past a read-only file.
                with suppress(OSError):  # Some file systems have no modes.
                    shutil.copymode(target, file.name)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            try:
                edited = DecisionFile(self.path, self.marker, draft=Path(file.name))
            except UnusableError as error:
                raise UnusableError(str(error).replace(file.name, self.path.name)) from error
            if content_of(target) != self.content:
                raise ChangedMeanwhileError(f"{self.path.name} was just saved by someone else.")
        if not content:
            with suppress(OSError):  # An empty file decides nothing either.
                self.path.unlink()
        _sync_folder(target.parent)
        return edited

    def _edited(self, edits: Sequence[RowEdit]) -> tuple[bytes, list[RowEdit]]:
        sheet = self._sheet or Sheet(Style(byte_order_mark=True), (), TypedRow._fields, ())
        content = self.content or template(with_examples=self.marker is None)
        lines = io.StringIO(content.decode(sheet.style.encoding), newline="").readlines()
        if not lines[-1].endswith(("\n", "\r")):
            lines[-1] += sheet.style.line_end
        cells_at = {row.line: row.cells for row in sheet.rows}
        positions = column_positions(sheet.header)
        unclaimed = dict(self.entries)
        made = []
        for edit in edits:
            if edit.old is None:
                lines.append(_row_text(edit.new, [""] * len(sheet.header), sheet))
                made.append(edit)
                continue
            line = next((n for n in reversed(unclaimed) if unclaimed[n] == edit.old), None)
            if line is None:
                raise ChangedMeanwhileError(f"That row of {self.path.name} has been changed.")
            del unclaimed[line]
            cells = cells_at[line]
            has_notes = any(cell.strip() for n, cell in enumerate(cells) if n not in positions)
            if edit.new is None and has_notes:  # It is only switched off, so the notes stay.
                edit = edit._replace(new=edit.old._replace(action=f"# {edit.old.action}"))
            height = _height(lines[line - 1 :], sheet.style.separator)
            text = _row_text(edit.new, cells, sheet)
            lines[line - 1 : line - 1 + height] = [text] + [""] * (height - 1)
            made.append(edit)
        return _encoded("".join(lines), sheet.style, was_ascii=content.isascii()), made


def _height(lines: Sequence[str], separator: str) -> int:
    """How many lines the first row takes: a cell can hold line breaks."""
    reader = csv.reader(lines, delimiter=separator)
    next(reader)
    return reader.line_num


def _row_text(entry: TypedRow | None, cells: Sequence[str], sheet: Sheet) -> str:
    if entry is None:
        return ""
    row = list(cells)
    for position, text in zip(column_positions(sheet.header), entry, strict=True):
        row[position] = text if _SIGNED_NUMBER.fullmatch(text) else as_text(text)
    return sheet_bytes(
        [row], sheet.style._replace(encoding="utf-8", byte_order_mark=False)
    ).decode()


def _encoded(text: str, style: Style, was_ascii: bool) -> bytes:
    """In the file's own encoding, or else in marked UTF-8, which Excel does not garble."""
    if was_ascii and style.encoding == "utf-8" and not text.isascii():
        return text.encode("utf-8-sig")
    try:
        return text.encode(style.encoding)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")


def _sync_folder(folder: Path) -> None:
    """Makes the renaming outlast a power cut. Windows cannot open a folder, and has no need."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
