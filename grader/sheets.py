"""Reading and writing the CSV and TSV files that spreadsheets and gradebooks save."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.text import decode

Cells = tuple[str, ...]

_SEPARATORS = ",;\t|"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LINES_SEARCHED_FOR_HEADER = 200


class Style(NamedTuple):
    """How a file is spelt, so that it can be written back the same way."""

    encoding: str = "utf-8"
    byte_order_mark: bool = False
    separator: str = ","
    line_end: str = "\r\n"
    quote_all: bool = False


class Row(NamedTuple):
    line: int  # where it starts, from 1
    cells: Cells


class Sheet(NamedTuple):
    style: Style
    above: tuple[Row, ...]  # titles and remarks before the header
    header: Cells
    rows: tuple[Row, ...]  # none is blank, and none is narrower than the header


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running someone's text as a formula."""
    if cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(_FORMULA_STARTS):
        return "'" + cell
    return cell


def read_sheet(
    path: Path, find_header: Callable[[Sequence[Cells]], int | None], expected: str
) -> Sheet:
    """Read a table in any usual encoding and separator.

    The separator is the one under which `find_header` finds the header among the first rows.
    `expected` is the sentence that tells the user what that header looks like.
    """
    text, style = _decode(_read(path), path)
    # Moodle's worksheet holds whole essays in one cell.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for separator in _SEPARATORS:
        start = zip(range(_LINES_SEARCHED_FOR_HEADER), _rows(text, separator, path), strict=False)
        index = find_header([row.cells for _, row in start])
        if index is not None:
            break
    else:
        raise UnusableError(f"{path}: no header row was found. {expected}")

    rows = list(_rows(text, separator, path, strict=True))
    header = _without_empty_end(rows[index].cells, 0)
    header_line = io.StringIO(text, newline="").readlines()[rows[index].line - 1]
    style = style._replace(
        separator=separator,
        line_end=header_line[len(header_line.rstrip("\r\n")) :] or style.line_end,
        quote_all=header_line.startswith('"'),
    )
    body = []
    for row in rows[index + 1 :]:
        cells = _without_empty_end(row.cells, len(header))
        body.append(Row(row.line, cells + ("",) * (len(header) - len(cells))))
    return Sheet(style, tuple(rows[:index]), header, tuple(body))


def sheet_bytes(rows: Iterable[Sequence[str]], style: Style) -> bytes:
    """Cells are written as given: pass other people's text through `as_text` first."""
    lines = (style.separator.join(_quoted(cell, style) for cell in row) for row in rows)
    text = "\ufeff" * style.byte_order_mark + "".join(line + style.line_end for line in lines)
    return text.encode(style.encoding, "replace")


def read_number(cell: str) -> Fraction | None:
    """A number with either decimal mark. None for anything else, and for the two-faced 1,000."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text):
        return None
    if not re.fullmatch(
        r"[+-]?([0-9]{1,15}([.,][0-9]{0,20})?|[.,][0-9]{1,20})(E[+-]0[0-9])?", text
    ):
        return None
    return Fraction(text.replace(",", "."))


def number_text(number: Fraction | float) -> str:
    """At most two decimals, and no needless zeros."""
    return f"{round(float(number), 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def loose_id(cell: str) -> str:
    """What is left of an id whatever a spreadsheet or a typist does to it, for comparing."""
    text = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    # Brightspace writes #0042 and a careful typist '0042, where a spreadsheet leaves 42 or 42.0.
    text = text.lstrip("#'")
    digits = re.fullmatch(r"0*([0-9]+)(?:\.0)?", text)
    return digits[1] if digits else text


def _read(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UnusableError(f"Cannot read {path}: {error.strerror}.") from error
    if content.startswith(_WORKBOOK_STARTS):
        raise UnusableError(
            f'{path} is a workbook or a zip, not a text table. Save it as "CSV UTF-8" and use that.'
        )
    return content


def _decode(content: bytes, path: Path) -> tuple[str, Style]:
    """The text encodes back to the same bytes, so cells survive even a wrong guess."""
    text, encoding = decode(content)
    if "\0" in text:
        raise UnusableError(f'{path} is damaged or is not text. Save it again as "CSV UTF-8".')
    if encoding in ("utf_16", "utf_32"):  # Python would write these in this machine's byte order.
        encoding += "_le" if content.startswith(codecs.BOM_LE) else "_be"
    is_marked = content.startswith("\ufeff".encode(encoding, "ignore") or b"\0")
    return text, Style(codecs.lookup(encoding).name, is_marked)


def _rows(text: str, separator: str, path: Path, strict: bool = False) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield Row(line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnusableError(
            f'{path}:{line}: a quotation mark (") is unclosed or out of place. '
            "A cell that starts with one must end with one."
        ) from error


def _without_empty_end(cells: Cells, keep: int) -> Cells:
    width = len(cells)
    while width > keep and not cells[width - 1].strip():
        width -= 1
    return cells[:width]


def _quoted(cell: str, style: Style) -> str:
    # Any separator is quoted, not just the file's own, because a spreadsheet splits on its
    # locale's and could so start a formula in the middle of a cell. csv.writer cannot do this.
    if style.quote_all or re.search(r'[",;\t\r\n]', cell) or style.separator in cell:
        return '"' + cell.replace('"', '""') + '"'
    return cell
