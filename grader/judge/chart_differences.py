"""How a chart differs from the reference's: in its sort, its data or a label."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.cases import Compare
from grader.judge.charts import BARS, Chart, Datum, Panel, Place, as_stacked, marks_of, strays
from grader.judge.text import SLIPS, same_text
from grader.values import shown

_NAMES = {"scatter": "scatter plot", "histogram": "histogram", "other": "chart of another sort"}


class Flaw(NamedTuple):
    part: str  # "sort", "data", "names" of the data, or another "label"; or else "unknown"
    sentence: str


def mismatches(actual: Chart, expected: Chart, compare: Compare) -> Iterator[Flaw]:
    if unreadable := actual.unreadable or expected.unreadable:
        yield Flaw("unknown", f"The chart {unreadable}")
    elif len(actual.panels) != len(expected.panels):
        has, due = len(actual.panels), len(expected.panels)
        yield Flaw("sort", f"The number of the chart's panels is {has}, and should be {due}")
    elif actual.panels != expected.panels:
        for number, (ours, theirs) in enumerate(zip(actual.panels, expected.panels, strict=True)):
            who = f"Panel {number + 1} of the chart" if expected.panels[1:] else "The chart"
            pair = _without_dots(ours, theirs), _without_dots(theirs, ours)
            stacked = as_stacked(pair[0]), as_stacked(pair[1])
            if stacked != pair and not any(_in_the_data(*stacked, compare)):
                pair = stacked
            for part, rest in (*_in_the_data(*pair, compare), *_in_the_labels(*pair, compare)):
                yield Flaw(part, f"{who} {rest}")


def described(panel: Panel) -> str:
    """Such as "a bar chart and a line chart"."""
    sorts = dict.fromkeys("line" if each == "dot" else each for each in _sorts(panel))
    return " and ".join(f"a {_NAMES.get(sort, f'{sort} chart')}" for sort in sorts or ["line"])


def _sorts(panel: Panel) -> list[str]:
    return sorted({each.sort for each in panel.series} - {"guide"})


def _without_dots(panel: Panel, other: Panel) -> Panel:
    """A line of one point, with a marker, may serve as a line or as part of a scatter plot."""
    sort = "line" if "line" in _sorts(other) else "scatter"
    return panel._replace(
        series=[s._replace(sort=sort) if s.sort == "dot" else s for s in panel.series]
    )


def _only(panel: Panel, *sorts: str) -> Panel:
    return panel._replace(series=[each for each in panel.series if each.sort in sorts])


def _in_the_data(ours: Panel, theirs: Panel, compare: Compare) -> Iterator[tuple[str, str]]:
    others = [sorted(s.points for s in _only(each, "other").series) for each in (ours, theirs)]
    if others[0] != others[1]:
        yield "unknown", "has shapes that are not lines, points, bars or slices"
    # Bars that stand just where a histogram's do are that histogram.
    sorts = [
        {"bar" if s == "histogram" else s for s in _sorts(p)} - {"other"} for p in (ours, theirs)
    ]
    wrong_sort = "sort", f"is {described(ours)}, and should be {described(theirs)}"
    if sorts[0] != sorts[1]:
        if others[0] == others[1] or not (others[0] or sorts[0] - sorts[1]):
            yield wrong_sort
        return
    for name, axis, due in (("x", ours.x, theirs.x), ("y", ours.y, theirs.y)):
        if due.scale not in ("linear", axis.scale):
            yield "sort", f"has a {axis.scale} {name} axis, and should have a {due.scale} one"
    for group in (("line",), ("scatter",), BARS, ("pie",)):
        pair = _only(ours, *group), _only(theirs, *group)
        if found := _in_one_sort(*pair, compare):
            yield found if _sorts(pair[0]) == _sorts(pair[1]) else wrong_sort
    guides = [s.points for s in _only(ours, "guide").series]
    for _, _, points in _only(theirs, "guide").series:
        marks = [Datum("guide", sum(each, ())) for each in (points, *guides)]
        if any(strays(marks[:1], marks[1:], compare)) and others[0] == others[1]:
            yield "data", "lacks a line that should run right across it"


def _in_one_sort(ours: Panel, theirs: Panel, compare: Compare) -> tuple[str, str] | None:
    lies = "horizontal bar" in _sorts(theirs)
    names, due = ((each.y if lies else each.x).names for each in (ours, theirs))
    wrong_names = f"has {shown(names, 100)} along its axis, and should have {shown(due, 100)}"
    if stray := _first_stray(ours, theirs, True, compare):
        if _first_stray(ours, theirs, False, compare):
            return "data", stray
        return ("names", wrong_names) if due or theirs.y.ticks else None
    if "order" not in compare.ignored and names != due and sorted(names) == sorted(due):
        return "data", wrong_names
    if "pie" in _sorts(theirs) and len(ours.series) != len(theirs.series):
        return "data", f"has {len(ours.series)} slices, and should have {len(theirs.series)}"
    if _hides_bars(ours) and not _hides_bars(theirs):
        return "data", "has bars that stand in front of one another"
    return None


def _hides_bars(panel: Panel) -> bool:
    bars = {p for each in _only(panel, *BARS[:2]).series for p in each.points if p[1] != p[2]}
    return len({(middle, top > foot, foot) for middle, top, foot in bars}) < len(bars)


def _first_stray(ours: Panel, theirs: Panel, by_name: bool, compare: Compare) -> str:
    """Points come first, since a stretch of line is missing wherever a point is."""
    found, due = marks_of(ours, by_name), marks_of(theirs, by_name)
    for of_lines in (False, True):
        has, wanted = (
            [m for m in each if (m.what == "stretch") == of_lines] for each in (found, due)
        )
        missing = next(strays(wanted, has, compare), None)
        extra = next(strays(has, wanted, compare), None)
        if missing and extra:
            return f"has {_in_words(extra)}, but should have {_in_words(missing)}"
        if missing:
            return f"lacks {_in_words(missing)}"
        if extra:
            return f"has {_in_words(extra)}, which should not be there"
    return ""


def _in_words(mark: Datum) -> str:
    def text(place: Place) -> str:
        return shown(place, 40) if isinstance(place, str) else f"{place:.10g}"

    places = list(map(text, mark.places))
    if mark.what == "slice":
        return f"a slice of {float(mark.places[0]) * 100:.6g}%"
    if mark.what == "bar" and mark.places[2]:
        return "a bar at {0} from {2} to {1}".format(*places)
    forms = {"bar": "a bar of {1} at {0}", "point": "a point at ({}, {})"}
    return forms.get(mark.what, "a line from ({}, {}) to ({}, {})").format(*places)


def _in_the_labels(ours: Panel, theirs: Panel, compare: Compare) -> Iterator[tuple[str, str]]:
    """Only those that the reference sets count."""

    def among(wanted: str, texts: list[str], rules: Compare) -> str | None:
        return next((t for t in texts if same_text(t.strip(), wanted.strip(), rules)), None)

    loosely = compare._replace(ignored=(*compare.ignored, *SLIPS))
    for what, texts, due in (
        ("title", ours.titles, theirs.titles),
        ("x label", [ours.x.label], [theirs.x.label]),
        ("y label", [ours.y.label], [theirs.y.label]),
        ("slice's name" if "pie" in _sorts(theirs) else "legend entry", ours.legend, theirs.legend),
    ):
        for wanted in (
            each for each in due if each.strip() and among(each, texts, compare) is None
        ):
            near = among(wanted, texts, loosely)
            given = near or next((each for each in texts if each.strip() and each not in due), "")
            has = f"the {what} {shown(given, 100)}" if given else f"no such {what}"
            has = has if any(texts) else f"no {what}"
            yield "label", f"has {has}, and should have {shown(wanted, 100)}"
    for wanted in theirs.legend:
        name = among(wanted, ours.legend, compare) or among(wanted, ours.legend, loosely)
        pair = [
            p._replace(series=[s for s in p.series if s.name == n])
            for p, n in ((ours, name), (theirs, wanted))
        ]
        if all(
            _clash(marks_of(pair[0], way), marks_of(pair[1], way), compare) for way in (True, False)
        ):
            yield "names", f"gives the name {shown(name, 100)} to the wrong data"


def _clash(ours: list[Datum], theirs: list[Datum], compare: Compare) -> bool:
    """A legend's key may have been made from any one of the bars or points that it stands for."""
    return any(strays(ours, theirs, compare)) and any(strays(theirs, ours, compare))
