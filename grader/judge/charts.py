"""A chart as the harness has read it, and the marks in it that stand for data."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf, isfinite
from typing import Any, NamedTuple

from grader.cases import Compare
from grader.judge.text import is_close, same_text

BARS = ("bar", "horizontal bar", "histogram")
Place = float | str  # along an axis: a number, or the name that is written there


class Series(NamedTuple):
    sort: str
    name: str  # in the legend, or beside a slice
    points: list[tuple[float, ...]]  # (x, y); a bar's (middle, top, foot); a slice's (share,)


class Axis(NamedTuple):
    label: str
    scale: str
    ticks: list[tuple[float, str]]  # only where the program has given names or dates
    is_reversed: bool

    @property
    def names(self) -> list[str]:
        names = [name for _, name in self.ticks]
        return names[::-1] if self.is_reversed else names


class Panel(NamedTuple):
    series: list[Series]
    titles: list[str]
    legend: list[str]
    x: Axis
    y: Axis


class Chart(NamedTuple):
    panels: list[Panel]
    unreadable: str = ""  # why, as the rest of a sentence about it
    picture: str = ""  # a PNG, in base64


class Datum(NamedTuple):
    """A point, a stretch of line between two points, a bar or a slice."""

    what: str
    places: tuple[Place, ...]


@lru_cache(maxsize=32)
def read_chart(record: str) -> Chart:
    """Safe on any text: a student's program can write what it likes to the log."""

    def axis(label: Any, scale: Any, ticks: Any, is_reversed: Any) -> Axis:
        return Axis(str(label), str(scale), [(float(n), str(t)) for n, t in ticks], is_reversed)

    def series(sort: Any, name: Any, points: Any) -> Series:
        size = 3 if sort in BARS else 1 if sort in ("pie", "other") else 2
        read = [tuple(float(point[n]) for n in range(size)) for point in points]
        return Series(str(sort), str(name), read)

    def panel(x: Any, y: Any, titles: Any, legend: Any, **rest: Any) -> Panel:
        texts = ([str(text) for text in each if text] for each in (titles, legend))
        every = [series(**each) for each in rest["series"]]
        return Panel(every, next(texts), next(texts), axis(**x), axis(**y))

    line, _, picture = record.partition("\n")
    try:
        chart = json.loads(line)
        panels, unreadable = [panel(**each) for each in chart["panels"]], str(chart["unreadable"])
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return Chart([], "could not be read")
    return Chart(panels, unreadable[:80], re.sub(r"[^A-Za-z0-9+/=]", "", picture))


def as_stacked(panel: Panel) -> Panel:
    """Where a shorter bar is drawn in front of a taller one, the taller seems to stand on it."""
    covered: dict[tuple[float, float], float] = {}  # up to where, for each middle and foot
    series: list[Series] = []
    for each in reversed(panel.series):
        points = list(each.points)
        for number, (middle, top, foot) in enumerate(points if each.sort in BARS[:2] else ()):
            height = covered.get((middle, foot), foot)
            if foot <= height <= top:
                points[number], covered[middle, foot] = (middle, top, height), top
        series.insert(0, each._replace(points=points))
    return panel._replace(series=series)


def marks_of(panel: Panel, by_name: bool) -> list[Datum]:
    """`by_name` gives places by the names on the axes."""
    marks: list[Datum] = []
    for sort, _, points in panel.series:
        if sort in ("guide", "other"):
            continue
        if sort == "pie":
            marks.append(Datum("slice", points[0]))
        elif sort in BARS:
            axis = panel.y if sort == "horizontal bar" else panel.x
            places = _places([each[0] for each in points], axis, by_name, reach=0.5)
            bars = zip(places, points, strict=True)
            # A bar of no height cannot be seen, and neither can one of a missing value.
            marks += [Datum("bar", (at, *p[1:])) for at, p in bars if abs(p[1] - p[2]) > 0]
        else:
            xs = _places([x for x, _ in points], panel.x, by_name)
            ys = _places([y for _, y in points], panel.y, by_name, as_text=True)
            pairs = zip(xs, ys, points, strict=True)
            drawn = [(x, y) if all(map(isfinite, point)) else None for x, y, point in pairs]
            marks += [Datum("point", point) for point in drawn if point]
            for one, other in pairwise(drawn if sort == "line" else ()):
                if one and other and one != other:
                    marks += [Datum("stretch", one + other), Datum("stretch", other + one)]
    return marks


def _places(
    numbers: list[float], axis: Axis, by_name: bool, reach: float = 1e-9, as_text: bool = False
) -> Sequence[Place]:
    """Each by the name that is written within its reach, if every one has such a name."""
    ticks = [place for place, _ in axis.ticks]
    if not (by_name and ticks):
        return numbers
    reach *= min((b - a for a, b in pairwise(ticks)), default=1)
    nearest = [min(bisect_left(ticks, number - reach), len(ticks) - 1) for number in numbers]
    if any(abs(ticks[n] - number) > reach for n, number in zip(nearest, numbers, strict=True)):
        return numbers
    # pandas writes a bar's year as a name. But heights that were left as text are a real mistake.
    names = [name for _, name in axis.ticks]
    if not as_text and all(re.fullmatch(r"-?\d+(\.\d+)?", name) for name in names):
        values = list(map(float, names))
        if values == sorted(values):
            return [values[n] for n in nearest]
    return [names[n].strip() for n in nearest]


def strays(marks: list[Datum], others: list[Datum], compare: Compare) -> Iterator[Datum]:
    """The marks that have no like among the others. To draw a mark twice changes nothing."""
    exact = set(others)
    by_number = sorted(((_first_number(each), each) for each in exact), key=lambda pair: pair[0])

    def alike(ours: Place, theirs: Place) -> bool:
        if isinstance(ours, str) or isinstance(theirs, str):
            return same_text(str(ours), str(theirs), compare)
        return is_close(ours, theirs, compare)

    for mark in (each for each in marks if each not in exact):
        number = _first_number(mark)
        reach = 2 * (compare.tolerance or 0) + 1e-8 * (1 + abs(number))
        start, end = (
            bisect_left(by_number, limit, key=lambda pair: pair[0])
            for limit in (number - reach, number + reach)
        )
        near = (other for _, other in by_number[start:end] if other.what == mark.what)
        if not any(all(map(alike, mark.places, other.places)) for other in near):
            yield mark


def _first_number(mark: Datum) -> float:
    return next((each for each in mark.places if isinstance(each, float) and abs(each) < inf), 0.0)
