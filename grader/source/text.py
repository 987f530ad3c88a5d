"""Turning a file's bytes into text, however it was saved."""

import codecs
import re

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Where the zero bytes of a mostly Latin text fall in each code unit.
_ZERO_PLACES = (
    ("utf-32-le", (False, True, True, True)),
    ("utf-32-be", (True, True, True, False)),
    ("utf-16-le", (False, True)),
    ("utf-16-be", (True, False)),
)
_COOKIE = re.compile(rb"(?:[^\r\n]*(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
_SIGNATURES = (
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "a rich-text (RTF) document"),
    (b"\xd0\xcf\x11\xe0", "a Word document"),
    (b"PK\x03\x04", "a Word document or a zip archive"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
)


def decode(data: bytes) -> tuple[str, str | None]:
    """Return the text with "\\n" line ends, and the encoding's name unless it was UTF-8."""
    text, encoding = _decode(data)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # DOS tools end a file with Ctrl-Z, and some editors pad it with zeros.
    kept = text.rstrip("\x1a\0\n")
    return kept + "\n" * text.count("\n", len(kept)), encoding


def disguise(data: bytes, text: str) -> str | None:
    """Say what a supposed text file really is, or None if it is text."""
    start = data[:64].removeprefix(codecs.BOM_UTF8).lstrip()
    for signature, kind in _SIGNATURES:
        if start.startswith(signature):
            return kind
    if text[:1024].lstrip().lower().startswith(("<!doctype html", "<html", "<?xml")):
        return "a web page"
    sample = text[:4096]
    controls = len(re.findall(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]", sample))
    if (controls > 2 and controls * 50 > len(sample)) or (data and not data.strip(b"\0")):
        return "binary data"
    return None


def _decode(data: bytes) -> tuple[str, str | None]:
    wide = _wide_encoding(data)
    if wide:
        return data.decode(wide, "replace"), wide[:6].upper()
    data = data.removeprefix(codecs.BOM_UTF8)
    # Valid UTF-8 outranks a cookie: editors save anew without updating the comment.
    try:
        return data.decode("utf-8"), None
    except UnicodeDecodeError:
        pass
    if cookie := _COOKIE.match(data[:1024]):
        name = cookie[1].decode("ascii")
        try:
            # The cookie was read as ASCII, so a codec that reads it otherwise is not the file's.
            if b"#coding\\n+-".decode(name) == "#coding\\n+-":
                return data.decode(name), name
        except (LookupError, ValueError):
            pass
    # Five bytes mean nothing in cp1252; like Windows, keep them as control characters.
    text = data.decode("cp1252", "surrogateescape")
    return re.sub("[\udc80-\udcff]", lambda lost: chr(ord(lost[0]) - 0xDC00), text), "cp1252"


def _wide_encoding(data: bytes) -> str | None:
    for mark, name in _WIDE_MARKS:
        if data.startswith(mark):
            return name
    sample = data[:4096]
    if b"\0" not in sample or not sample.strip(b"\0"):
        return None
    for name, places in _ZERO_PLACES:
        width = len(places)
        units = len(sample) // width
        zeros = [sample[place::width].count(0) for place in range(width)]
        most = max(zeros)
        if most * 5 > units > 0 and tuple(count * 2 > most for count in zeros) == places:
            return name
    return None
