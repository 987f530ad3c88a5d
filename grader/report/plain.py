"""Making anyone's text safe to show: every character visible, and none of them a command."""

import re

from grader.values import shortened

_BEYOND_PLAIN_ASCII = re.compile(r"[^\n -~]")
# Python calls these printable, yet they draw nothing: fillers, joiners and variation selectors.
_BLANK_RANGES = (
    (0x034F, 0x034F),
    (0x115F, 0x1160),
    (0x17B4, 0x17B5),
    (0x180B, 0x180F),
    (0x2800, 0x2800),
    (0x3164, 0x3164),
    (0xFE00, 0xFE0F),
    (0xFFA0, 0xFFA0),
    (0xE0100, 0xE01EF),
)
# A CI runner obeys "::" after leading blanks, and "##[" or "##vso[" anywhere in a line.
_LEADING_COLONS = re.compile(r"^( *)::", re.MULTILINE)
_HASH_COMMAND = re.compile(r"(##(?:vso)?)\[", re.IGNORECASE)


def spelling(character: str) -> str:
    """The character itself if it can be seen, otherwise its Python escape."""
    code = ord(character)
    if character.isprintable() and not any(low <= code <= high for low, high in _BLANK_RANGES):
        return character
    return ascii(character)[1:-1]


def spelt_out(text: str) -> str:
    """Spell out every invisible character but the space and the newline."""
    return _BEYOND_PLAIN_ASCII.sub(lambda match: spelling(match[0]), text)


def printable(text: str) -> str:
    """Text that neither a terminal nor a CI runner will obey.

    Apply it to whole lines, last: joining or wrapping safe pieces can make a command again.
    """
    return _HASH_COMMAND.sub(r"\1\\[", _LEADING_COLONS.sub(r"\1\\::", spelt_out(text)))


def one_line(text: str, limit: int = 200) -> str:
    return shortened(spelt_out(text[: limit + 1]).replace("\n", r"\n"), limit)


def source_lines(source: str) -> list[str]:
    """Lines as Python numbers them; str.splitlines would also break at a form feed."""
    lines = source.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines[:-1] if len(lines) > 1 and not lines[-1] else lines
