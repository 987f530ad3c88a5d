"""In a notebook, a cell that does not compile does not stop the others from running."""

from collections.abc import Sequence
from itertools import groupby

from grader.source.outline import outline
from grader.source.parsing import parse


def without_broken_cells(
    text: str, cells: Sequence[tuple[int, int]], function: str
) -> tuple[str, list[int]]:
    """The text with such cells blanked, and each one's line at fault.

    A broken cell stays if it defines something that no good cell does: that error is the news.
    """
    lines = text.split("\n")
    broken, sound = {}, ""
    for _, group in groupby(range(min(len(cells), len(lines))), key=lambda index: cells[index][0]):
        span = list(group)
        cell = "\n".join(lines[span[0] : span[-1] + 1])
        try:
            parse(cell)
            sound += cell + "\n"
        except SyntaxError as error:
            broken[span[0] + min(error.lineno or 1, len(span))] = span, cell
    good = outline(sound)
    defined = {*good.written, *good.empty}
    for span, cell in broken.values():
        lost = {*outline(cell).written, *outline(cell).empty} - defined
        if function not in defined or lost & good.mentioned:
            return text, []
        lines[span[0] : span[-1] + 1] = [""] * len(span)
    return "\n".join(lines), list(broken)
