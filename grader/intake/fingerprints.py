"""A digest of a submission that is the same whether it is read from a zip or from a folder."""

import hashlib
import zlib
from contextlib import suppress

from grader.intake import limits
from grader.intake.contents import Contents
from grader.intake.entries import Entry


def fingerprint(contents: Contents) -> str:
    lines = [
        (program.name, hashlib.sha256(program.source.text.encode("utf-8", "replace")).hexdigest())
        for program in contents.programs
    ]
    lines += [(other.entry.name, _checksum(other.entry)) for other in contents.others]
    return hashlib.sha256(ascii(sorted(lines)).encode()).hexdigest()


def _checksum(entry: Entry) -> str:
    """A zip records each member's CRC, which spares unpacking the PDFs and pictures."""
    if entry.size > limits.INNER_ZIP_BYTES:
        return str(entry.size)
    crc = entry.crc or 0
    if entry.crc is None and entry.open:
        with suppress(OSError), entry.open() as file:
            while block := file.read(limits.MB):
                crc = zlib.crc32(block, crc)
    return f"{entry.size} {crc}"
