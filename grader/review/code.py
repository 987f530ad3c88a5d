"""Students' code for the page: whole, or beside its rivals with the differences marked."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from markupsafe import Markup

from grader.report.listing import highlighted
from grader.report.plain import source_lines
from grader.report.wording import line_label
from grader.results import ProblemResult

_CONTEXT_LINES = 3


class ShownLine(NamedTuple):
    number: int
    label: str  # for the margin
    html: Markup


class Stretch(NamedTuple):
    kind: str  # same, folded (the same, and far from any difference) or differs
    lines: list[ShownLine]
    padding: int = 0  # blank rows that keep two files level


def shown_lines(problem: ProblemResult) -> list[ShownLine]:
    html = highlighted(source_lines(problem["source"])) if problem["source"] else []
    return [ShownLine(n, line_label(problem, n), Markup(text)) for n, text in enumerate(html, 1)]


def shown_modules(problem: ProblemResult) -> list[list[ShownLine]]:
    sources = (highlighted(source_lines(each["source"])) for each in problem["modules"])
    return [[ShownLine(n, str(n), Markup(text)) for n, text in enumerate(s, 1)] for s in sources]


def side_by_side(files: Sequence[ProblemResult]) -> list[list[Stretch]]:
    """The first file is compared with the second, and every other with the first."""
    if len(files) < 2:
        return [[Stretch("same", shown_lines(file))] for file in files]
    texts = [source_lines(file["source"] or "") for file in files]
    sides = []
    for number, file in enumerate(files):
        steps = SequenceMatcher(None, texts[0], texts[number or 1]).get_opcodes()
        lines, side = shown_lines(file), []
        for tag, start, end, their_start, their_end in steps:
            own = lines[their_start:their_end] if number else lines[start:end]
            if tag != "equal":
                height = max(end - start, their_end - their_start)
                side.append(Stretch("differs", own, height - len(own)))
            elif len(own) > 3 * _CONTEXT_LINES:
                side += [
                    Stretch("same", own[:_CONTEXT_LINES]),
                    Stretch("folded", own[_CONTEXT_LINES:-_CONTEXT_LINES]),
                    Stretch("same", own[-_CONTEXT_LINES:]),
                ]
            else:
                side.append(Stretch("same", own))
        sides.append(side)
    return sides
