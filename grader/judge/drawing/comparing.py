"""Finds the ink that one drawing shows and another does not.

Each mark is probed at many points. Wherever it can be seen, the other drawing has to show the same
colour close by. So the order, the direction and the splitting of lines make no difference.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, permutations, product, takewhile
from math import ceil, dist, hypot

from grader.judge.drawing.marks import CURVE_SLACK, Box, Mark, Point, Sketch, outline_of

SPACING = 2.0  # between probes, in pixels
MOST_PROBES = 20_000  # along a drawing's lines, beyond those at their ends and middles
SOLID_WIDTH = 20  # from which a line covers what it crosses, as an area does
_CELLS = 48  # along each side of the index


def _to_segment(point: Point, start: Point, end: Point) -> float:
    x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    along = (x * dx + y * dy) / (dx * dx + dy * dy or 1)
    along = 0 if along < 0 else 1 if along > 1 else along
    return hypot(x - along * dx, y - along * dy)


def _along(start: Point, end: Point, spacing: float, least: int = 2) -> list[Point]:
    count = max(least, ceil(dist(start, end) / spacing))
    dx, dy = (end[0] - start[0]) / count, (end[1] - start[1]) / count
    return [(start[0] + n * dx, start[1] + n * dy) for n in range(count + 1)]


def _edges(points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return ((a, b) for a, b in pairwise([*points, points[0]]) if a != b)


class Surface:
    """A drawing, with an index of the marks that are near each place."""

    def __init__(self, drawing: Sketch) -> None:
        self.drawing, self.marks = drawing, drawing.marks
        self.colours = {mark.colour for mark in self.marks}
        self.box: Box = drawing.box(self.marks)
        self.side = max(self.box[2] - self.box[0], self.box[3] - self.box[1], 400) / _CELLS
        self.bands: dict[int, defaultdict[int, list[tuple[Point, Point]]]] = {}

    def _cell(self, value: float, axis: int) -> int:
        return max(0, min(_CELLS, int((value - self.box[axis]) / self.side)))

    def _span(self, points: Sequence[Point], axis: int, reach: float) -> range:
        values = [point[axis] for point in points]
        first, last = min(values) - reach, max(values) + reach
        return range(self._cell(first, axis), self._cell(last, axis) + 1)

    @cached_property
    def _cells(self) -> defaultdict[tuple[int, int], list[int]]:
        """Each lists its marks from the top down."""
        cells = defaultdict(list)
        topmost = {mark: number for number, mark in enumerate(self.marks) if not mark.text}
        for number in sorted(topmost.values(), reverse=True):
            mark = self.marks[number]
            parts: Iterable[Sequence[Point]] = [mark.points]
            if mark.kind == "line":
                parts = pairwise(_along(mark.points[0], mark.points[1], 2 * self.side, 1))
            reach = mark.width / 2 + CURVE_SLACK
            spans = ((self._span(part, 0, reach), self._span(part, 1, reach)) for part in parts)
            for cell in {cell for columns, rows in spans for cell in product(columns, rows)}:
                cells[cell].append(number)
        return cells

    def near(self, point: Point) -> Sequence[int]:
        return self._cells.get((self._cell(point[0], 0), self._cell(point[1], 1)), ())

    def is_solid(self, mark: Mark) -> bool:
        is_rubber = mark.colour == self.drawing.background
        return mark.kind != "line" or mark.width >= SOLID_WIDTH or is_rubber

    def distance(self, number: int, point: Point) -> float:
        """From a mark's edge; below 0 inside it. It is exact only near the edge."""
        mark = self.marks[number]
        if mark.kind != "fill":
            return _to_segment(point, mark.points[0], mark.points[-1]) - mark.width / 2
        if number not in self.bands:
            self.bands[number] = defaultdict(list)
            for edge in _edges(mark.points):
                for row in self._span(edge, 1, SOLID_WIDTH / 2):
                    self.bands[number][row].append(edge)
        (x, y), nearest, is_inside = point, float(SOLID_WIDTH), False
        for start, end in self.bands[number][self._cell(y, 1)]:
            (x0, y0), (x1, y1) = start, end
            if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
                is_inside = not is_inside
            is_aside = (x0 - x > nearest and x1 - x > nearest) or (
                x - x0 > nearest and x - x1 > nearest
            )
            is_off = (y0 - y > nearest and y1 - y > nearest) or (
                y - y0 > nearest and y - y1 > nearest
            )
            if not (is_aside or is_off):
                nearest = min(nearest, _to_segment(point, start, end))
        return -nearest if is_inside else nearest

    def is_hidden(self, number: int, point: Point, margin: float = 0) -> bool:
        """Whether a later mark covers this one here, and for `margin` further.

        Lines that only cross hide nothing of each other, so their order does not count.
        """
        if len(self.colours) == 1:
            return False
        mark = self.marks[number]
        radius = 0 if self.is_solid(mark) else mark.width / 2
        for above in takewhile(lambda other: other > number, self.near(point)):
            other = self.marks[above]
            if other.colour == mark.colour and not mark.text:
                continue
            if self.is_solid(other) and self.distance(above, point) < 0.05 - radius - margin:
                return True
            if radius and other.width >= mark.width and _retraces(other, mark, point, margin):
                return True
        return False

    def shows(self, mark: Mark, point: Point, radius: float) -> bool:
        """Whether it has the colour of another drawing's mark here, at least as widely."""
        for number in self.near(point):
            own = self.marks[number]
            slack = max(own.slack, mark.slack)
            if self.is_solid(own):
                distance = self.distance(number, point)
                # An area needs no thin outline of its own colour.
                if own.colour == mark.colour and distance + max(0, radius - 0.5) <= slack:
                    return True
                if own.colour != mark.colour and distance < -slack - radius:
                    return False
            elif own.colour == mark.colour and own.width >= 2 * radius:
                is_near = self.distance(number, point) + radius <= slack
                if is_near and not self.is_hidden(number, point, slack):
                    return True
        return mark.colour == self.drawing.background

    def probes(self, number: int, spacing: float) -> Iterator[tuple[Point, float]]:
        """Points of a mark, each with how far its ink reaches round it."""
        mark = self.marks[number]
        if not self.is_solid(mark):
            start, end = mark.points
            yield from ((point, mark.width / 2) for point in _along(start, end, spacing))
            return
        points: list[Point] = []
        probed = mark.points[0]
        edges = _edges(mark.points if mark.kind == "line" else outline_of(mark))
        # A fill is probed on both sides of each edge, since either may be its inside.
        reach = mark.width / 2 - 0.2 if mark.kind == "line" else 0.2
        for start, end in edges:
            scale = reach / dist(start, end)
            dx, dy = (start[1] - end[1]) * scale, (end[0] - start[0]) * scale
            for x, y in _along(start, end, 2 * spacing, 1):
                if not points or dist((x, y), probed) >= spacing:
                    points += (x + dx, y + dy), (x - dx, y - dy)
                    probed = x, y
        left, bottom, right, top = self.drawing.box([mark])
        reach = mark.width / 2
        corners = (left - reach, bottom - reach), (right + reach, top + reach)
        xs, ys = zip(*_along(*corners, max(2 * spacing, dist(*corners) / 16)), strict=True)
        yield from ((p, 0) for p in (*points, *product(xs, ys)) if self.distance(number, p) < -0.1)


def _angle_between(one: Mark, other: Mark) -> float:
    """Of two lines, as its sine."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = *one.points, *other.points
    crossing = abs((bx - ax) * (dy - cy) - (by - ay) * (dx - cx))
    return crossing / (dist(*one.points) * dist(*other.points))


def _retraces(line: Mark, under: Mark, point: Point, margin: float) -> bool:
    """Whether a line runs right along another at this point."""
    if line.kind != "line":
        return False
    is_on_it = _angle_between(line, under) < 0.01 and _to_segment(point, *line.points) < 0.1
    return is_on_it and min(dist(point, end) for end in line.points) >= margin


def _has_text(surface: Surface, text: Mark) -> bool:
    for number, own in enumerate(surface.marks):
        if own.text.strip() == text.text.strip() and own.colour == text.colour:
            if own.before == text.before:
                is_near = dist(own.points[0], text.points[0]) <= text.slack
            else:
                is_near = dist(own.middle, text.middle) <= max(own.width, text.width)
            if is_near and not surface.is_hidden(number, own.middle):
                return True
    return False


def surplus(surface: Surface, other: Surface, are_shared: bool) -> Iterator[tuple[int, Point]]:
    """Where one surface shows a mark that the other does not, with that mark's number.

    It looks either at the marks that both have, which one of them may hide, or at the rest.
    """
    if are_shared and len(surface.colours | other.colours) == 1:
        return
    theirs = set(other.marks)
    length = sum(dist(a, b) for mark in surface.marks for a, b in pairwise(mark.points))
    spacing = max(SPACING, length / MOST_PROBES)
    for number, mark in enumerate(surface.marks):
        if (mark in theirs) != are_shared:
            continue
        if mark.text:
            is_unseen = mark.colour == surface.drawing.background and not surface.near(mark.middle)
            if not (is_unseen or surface.is_hidden(number, mark.middle) or _has_text(other, mark)):
                yield number, mark.middle
            continue
        for point, radius in surface.probes(number, spacing):
            if not (other.shows(mark, point, radius) or surface.is_hidden(number, point)):
                yield number, point


def _joined(drawing: Sketch) -> Sketch:
    """With each straight line in one piece. Most then equal the reference's, and need no probe."""
    marks = list(drawing.marks[:1])
    for mark in drawing.marks[1:]:
        last = marks[-1]
        first, second = sorted((last.points, mark.points))
        goes_on = mark.kind == "line" and first[-1] == second[0]
        if (
            goes_on
            and last._replace(points=mark.points) == mark
            and _angle_between(last, mark) < 1e-3
        ):
            marks[-1] = mark._replace(points=(first[0], second[1]))
        else:
            marks.append(mark)
    return drawing._replace(marks=tuple(marks), sources=())


def is_same(one: Sketch, other: Sketch) -> bool:
    if one.background != other.background:
        return False
    one, other = _joined(one), _joined(other)
    if one.marks == other.marks:
        return True
    ways = product((False, True), permutations((Surface(one), Surface(other)), 2))
    return not any(any(surplus(ours, theirs, are_shared)) for are_shared, (ours, theirs) in ways)


def centred(drawing: Sketch, on: Sketch) -> Sketch:
    ours, theirs = drawing.box(), on.box()
    across, up = ((theirs[n] + theirs[n + 2] - ours[n] - ours[n + 2]) / 2 for n in (0, 1))
    return drawing.moved(across, up)
