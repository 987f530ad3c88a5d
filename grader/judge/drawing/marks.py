"""A drawing as marks on paper, read from what `run/inside/paper.py` has captured."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, pi, radians, remainder, sin, tau
from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, bottom, right and top
# How far ink may be from the reference's. A curve is made of chords, which depend on the method.
SLACK, CURVE_SLACK = 0.75, 1.5
_GENTLEST_CORNER = radians(29)
_ANY_LINE, _ANY_AREA, _ANY_PAPER = "line", "area", "paper"  # colours, where those do not count


class Mark(NamedTuple):
    kind: str  # "line" has two points, "dot" and "text" one, and "fill" its corners
    points: tuple[Point, ...]
    colour: str
    width: float  # of the pen, or the size of the font
    slack: float = SLACK
    text: str = ""
    before: float = 0  # the share of the text that is left of its point

    @property
    def middle(self) -> Point:
        """Of a text. Fonts differ between computers, so it is rough."""
        x, y = self.points[0]
        return x + (0.5 - self.before) * len(self.text) * self.width * 0.7, y + self.width * 0.7


class Sketch(NamedTuple):
    background: str
    marks: tuple[Mark, ...]  # from the bottom up
    sources: tuple[tuple[int, int], ...]  # for each mark, its captured item and point
    is_bypassed: bool = False  # whether something was drawn that is not among the marks

    def box(self, marks: Sequence[Mark] = ()) -> Box:
        seen = marks or [mark for mark in self.marks if mark.colour != self.background]
        points = [p for m in seen for p in ((m.middle,) if m.text else m.points)] or [(0, 0)]
        xs, ys = zip(*points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def moved(self, across: float, up: float) -> "Sketch":
        def points(mark: Mark) -> tuple[Point, ...]:
            return tuple((round(x + across, 2), round(y + up, 2)) for x, y in mark.points)

        return self._replace(marks=tuple(m._replace(points=points(m)) for m in self.marks))

    def without(self, ignored: Collection[str]) -> "Sketch":
        """With no colours, an area gets an outline, or one inside another would be lost."""
        kept, has_areas = [], False
        for mark, source in zip(self.marks, self.sources, strict=True):
            if mark.kind == "line" and "width" in ignored:
                mark = mark._replace(width=1)
            if "color" not in ignored:
                kept.append((mark, source))
            elif mark.kind in ("line", "text"):
                is_unseen = mark.colour == self.background and not has_areas
                kept.append((mark._replace(colour=_ANY_PAPER if is_unseen else _ANY_LINE), source))
            else:
                has_areas, edge = True, outline_of(mark)
                kept.append((mark._replace(colour=_ANY_AREA), source))
                kept += ((line, source) for _, line in _lines([*edge, edge[0]], _ANY_LINE, 1))
        background = _ANY_PAPER if "color" in ignored else self.background
        return Sketch(background, tuple(m for m, _ in kept), tuple(s for _, s in kept))


def outline_of(area: Mark) -> Sequence[Point]:
    if area.kind == "fill":
        return area.points
    (x, y), radius = area.points[0], area.width / 2
    return [(x + radius * cos(n * pi / 24), y + radius * sin(n * pi / 24)) for n in range(48)]


def _lines(points: Sequence[Point], colour: str, width: float) -> Iterator[tuple[int, Mark]]:
    """Each with the number of its last point. One that turns gently is part of a curve."""
    pieces = [(n, a, b) for n, (a, b) in enumerate(pairwise(points), 1) if a != b]
    headings = [atan2(b[1] - a[1], b[0] - a[0]) for _, a, b in pieces]
    turns = (abs(remainder(after - before, tau)) for before, after in pairwise(headings))
    bends = [False, *(0.005 < turn < _GENTLEST_CORNER for turn in turns), False]
    for (number, *ends), around in zip(pieces, pairwise(bends), strict=False):
        slack = CURVE_SLACK if any(around) else SLACK
        yield number, Mark("line", tuple(sorted(ends)), colour, width, slack)


@lru_cache(maxsize=256)
def read_drawing(ink: str | None) -> Sketch:
    """Raises ValueError, TypeError or the like if the program has forged the text."""
    background, is_bypassed, items = json.loads(ink) if ink else ("#ffffff", False, ())
    found: list[tuple[Mark, tuple[int, int]]] = []
    for item, (kind, hundredths, colour, size, detail) in enumerate(items):
        points = tuple((int(x) / 100, int(y) / 100) for x, y in hundredths)
        colour, width = _colour(colour), max(1, round(size))
        if kind == "text":
            text = Mark(kind, (points[0],), colour, width, SLACK, str(detail[0]), float(detail[1]))
            found += [(text, (item, 0))] if text.text.strip() else []
        elif kind == "fill":
            edges = [line for _, line in _lines([*points, points[0]], _colour(detail), width)]
            slack = max((edge.slack for edge in edges), default=SLACK)
            marks = [Mark(kind, points, colour, 0, slack), *edges]  # Only a stamp has an outline.
            found += ((mark, (item, 0)) for mark in marks if mark.colour)
        elif len(set(points)) > 1:
            found += ((line, (item, n)) for n, line in _lines(points, colour, width))
        elif width > 1:
            found.append((Mark("dot", (points[0],), colour, width), (item, len(points) - 1)))
    drawn, sources = tuple(m for m, _ in found), tuple(source for _, source in found)
    return Sketch(_colour(background), drawn, sources, bool(is_bypassed))


def _colour(code: str) -> str:
    if not re.fullmatch("(#[0-9a-f]{6})?", code):
        raise ValueError("not a colour")
    return code
