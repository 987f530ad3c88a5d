"""Tells when a file that is named as text is really something else."""

import codecs
import re

_SIGNATURES = (
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "a rich-text (RTF) document"),
    (b"\xd0\xcf\x11\xe0", "a Word document"),
    (b"PK\x03\x04", "a Word document or a zip archive"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
)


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
