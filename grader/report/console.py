"""Lines for a console, a pipe or a CI log: wrapped, made safe, and coloured."""

import textwrap
from typing import NamedTuple

from grader.report.plain import printable, spelt_out
from grader.values import shortened

WIDTH = 79
MAX_LISTED = 10


class TextLine(NamedTuple):
    text: str = ""
    colour: str | None = None
    bold: bool = False


def styled(lines: list[TextLine]) -> str:
    """Whole lines are made safe and then coloured, so they stay safe when colour is stripped."""
    import click

    texts = []
    for line in lines:
        text = printable(line.text).rstrip(" ")
        plain = line.colour is None and not line.bold
        texts.append(text if plain else click.style(text, fg=line.colour, bold=line.bold or None))
    return "\n".join(texts)


def wrapped(text: str, lead: str = "") -> list[str]:
    lines: list[str] = []
    for paragraph in spelt_out(shortened(text, 800)).split("\n")[:12]:
        lines += textwrap.wrap(
            paragraph,
            WIDTH - 2,
            initial_indent=" " * len(lead) if lines else lead,
            subsequent_indent=" " * len(lead),
            break_long_words=False,
            break_on_hyphens=False,
        )
    return lines
