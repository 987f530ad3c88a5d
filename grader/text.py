"""Turns a file's bytes into text, however it was saved."""

import math
from typing import NamedTuple

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding


class Decoded(NamedTuple):
    text: str
    encoding: str  # as Python's codecs name it


def decode(content: bytes) -> Decoded:
    """The text without its byte-order mark. Latin-1 fits any bytes, so this cannot fail."""
    declared = any_specified_encoding(content) or "cp1252"
    usual = ["ascii", "utf_8", "utf_16", "utf_32", declared, "cp1252", "latin_1"]
    unmarked = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
    matches = from_bytes(
        content, cp_isolation=usual + unmarked, threshold=math.inf, preemptive_behaviour=False
    )
    # The library ranks readings by how much they look like prose, and so takes the UTF-8 of
    # print("°C") for cp1252. The most usual encoding that gives no null character is the safer one.
    match = min(
        matches,
        key=lambda m: ("\0" in str(m).rstrip("\0"), [*usual, m.encoding].index(m.encoding)),
    )
    encoding = "utf_8" if match.encoding == "ascii" else match.encoding
    return Decoded(str(match).lstrip("\ufeff"), encoding)


def text_of(content: bytes) -> str:
    return with_plain_line_ends(decode(content).text)


def with_plain_line_ends(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # DOS tools end a file with Ctrl-Z, and some editors pad it with zeros.
    kept = text.rstrip("\x1a\0\n")
    return kept + "\n" * text.count("\n", len(kept))
