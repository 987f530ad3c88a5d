"""Reads a matplotlib figure as plain data. `judge/charts.py` has a record for each part."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOST_POINTS, MOST_SHAPES = 50_000, 2000
# A figure does not say what these tell, so `figures.py` leaves them on its parts as it is drawn.
NAMED_AS, BINNED = "_grader_named_as", "_grader_binned"


def shapes_in(axes: Any) -> list[Any]:
    shapes = (*axes.lines, *axes.collections, *axes.patches, *axes.images, *axes.tables)
    return [shape for shape in shapes if shape.get_visible()]


def why_unreadable(figure: Any) -> str:
    """The rest of a sentence about the chart, or nothing if it can be read."""
    if any(axes.name == "3d" for axes in figure.axes):
        return "has three dimensions"
    shapes = [shape for axes in figure.axes for shape in shapes_in(axes)]
    if len(shapes) > MOST_SHAPES:
        return f"has more than {MOST_SHAPES:,} lines, bars and other shapes"
    points = sum(len(s.get_xdata()) for s in shapes if hasattr(s, "get_xdata"))
    points += sum(len(s.get_offsets()) for s in shapes if hasattr(s, "get_offsets"))
    return f"has more than {MOST_POINTS:,} points" if points > MOST_POINTS else ""


def note_names(owner: Any, handles: list[Any], labels: list[Any]) -> None:
    """A legend's key that was never drawn stands for the shapes that have its colour."""
    panels = owner.axes if isinstance(owner.axes, list) else [owner]
    drawn = {shape: _colour(shape) for axes in panels for shape in shapes_in(axes)}
    colours = list(map(_colour, handles))
    for handle, label, colour in zip(handles, labels, colours, strict=False):
        parts = handle if isinstance(handle, tuple) else [handle]
        shapes = [part for part in parts if part in drawn]
        if not shapes and colour and colours.count(colour) == 1:
            shapes = [shape for shape, own in drawn.items() if own == colour]
        for shape in shapes:
            setattr(shape, NAMED_AS, str(label))


def _colour(shape: Any) -> str:
    """Nothing, unless it has just one."""
    from matplotlib.colors import to_hex, to_rgba_array

    read = getattr(shape, "get_facecolor", None) or getattr(shape, "get_color", None)
    colours: Any = to_rgba_array(read()) if read else []
    return to_hex(colours[0]) if len(colours) == 1 else ""


def panels_of(figure: Any) -> list[dict[str, Any]]:
    """Those with something in them, in reading order. A colour bar is none."""
    drawn = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    drawn.sort(key=lambda a: (-round(a.get_position(True).y1, 2), a.get_position(True).x0))
    panels = (_panel(figure, axes) for axes in drawn)
    return [panel for panel in panels if panel["series"]]


def _panel(figure: Any, axes: Any) -> dict[str, Any]:
    legends = [each for each in (axes.get_legend(), *figure.legends) if each and each.get_visible()]
    series = [each for each in _series(axes) if each["points"]]
    names = [text.get_text() for legend in legends for text in legend.get_texts()]
    titles = [axes.get_title(place) for place in ("center", "left", "right")]
    return {
        "series": series,
        "titles": [text for text in (*titles, figure.get_suptitle()) if text.strip()],
        "legend": names + [each["name"] for each in series if each["sort"] == "pie"],
        "x": _axis(axes.xaxis, axes.get_xlabel() or figure.get_supxlabel(), series, 0),
        "y": _axis(axes.yaxis, axes.get_ylabel() or figure.get_supylabel(), series, 1),
    }


def _axis(axis: Any, label: str, series: list[dict[str, Any]], column: int) -> dict[str, Any]:
    from matplotlib import category, dates, ticker

    formatter, ticks = axis.get_major_formatter(), []
    of_words = (category.StrCategoryFormatter, ticker.FixedFormatter, ticker.FuncFormatter)
    is_fixed = isinstance(axis.get_major_locator(), ticker.FixedLocator)
    converter = axis.get_converter() if hasattr(axis, "get_converter") else axis.converter
    if "Date" in type(converter).__name__ or "Period" in type(converter).__name__:
        places = {point[column] for each in series for point in each["points"]}
        # pandas counts in periods of its own, and a line that it has drawn keeps them.
        drawn = (zip(x.get_xdata(False), x.get_xdata(), strict=True) for x in axis.axes.lines)
        starts = {n: p.start_time for pairs in drawn for n, p in pairs if hasattr(p, "start_time")}
        for place in sorted(places):
            moment = starts.get(place) or dates.num2date(place)  # type: ignore[no-untyped-call]
            ticks.append((place, f"{moment:%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")))
    elif isinstance(formatter, of_words if is_fixed else of_words[0]):
        places = axis.get_majorticklocs()
        ticks = sorted(zip(map(float, places), formatter.format_ticks(places), strict=True))
    scale = axis.get_scale()
    if scale == "symlog" and min(axis.get_data_interval()) >= axis.get_transform().linthresh:
        scale = "log"  # None of the data lies in its linear part.
    return {
        "label": label,
        "scale": scale,
        "ticks": ticks,
        "is_reversed": bool(axis.get_inverted()),
    }


def _series(axes: Any) -> Iterator[dict[str, Any]]:
    from itertools import groupby

    from matplotlib.container import BarContainer
    from matplotlib.patches import Shadow

    def series(sort: str, source: Any, points: Any, name: str = "") -> dict[str, Any]:
        return {"sort": sort, "name": getattr(source, NAMED_AS, name), "points": list(points)}

    visible, read = dict.fromkeys(shapes_in(axes)), set()
    for shapes, bars in getattr(axes, BINNED, ()):
        if shapes and shapes[0] in visible:
            yield series("histogram", shapes[0], bars)
            read.update(shapes)
    for bars in (each for each in axes.containers if isinstance(each, BarContainer)):
        lies = bars.orientation == "horizontal"
        unread = [bar for bar in bars if bar in visible and bar not in read]
        for _, (first, *rest) in groupby(unread, lambda bar: getattr(bar, NAMED_AS, "")):
            points = [_bar(each.get_bbox(), lies) for each in (first, *rest)]
            yield series("horizontal bar" if lies else "bar", first, points)
        read.update(bars)
    for shape in (each for each in visible if each not in read):
        if hasattr(shape, "get_xydata"):
            points = shape.get_xydata().tolist()
            if sort := _sort_of_line(shape, len(points)):
                yield series(sort, shape, points)
        elif type(shape).__name__ == "PathCollection":
            yield series("scatter", shape, _floats(shape.get_offsets()).tolist())
        elif hasattr(shape, "theta1") and hasattr(shape, "r"):
            share = round(float(shape.theta2 - shape.theta1) / 360, 6)
            label = shape.get_label()
            yield series("pie", shape, [(share,)], "" if label.startswith("_") else label)
        elif not isinstance(shape, Shadow):
            yield series("other", shape, [(_checksum(shape),)])


def _bar(box: Any, lies: bool) -> tuple[float, float, float]:
    across, along = (box.intervaly, box.intervalx) if lies else (box.intervalx, box.intervaly)
    return float(across.mean()), float(along[1]), float(along[0])


def _sort_of_line(line: Any, length: int) -> str:
    has_markers = line.get_marker() not in ("None", "none", "", " ", None)
    if line.get_transform() is not line.axes.transData:
        return "guide"  # It runs right across, as those of `axhline` do.
    if line.get_linestyle() == "None":
        return "scatter" if has_markers else ""
    return "dot" if has_markers and length == 1 else "line"


def _floats(values: Any) -> Any:
    import numpy

    return numpy.ma.filled(numpy.ma.asarray(values, float), numpy.nan)


def _checksum(shape: Any) -> int:
    """Of a shape that we cannot read. It shows that two are alike, but not that they differ."""
    from zlib import crc32

    if hasattr(shape, "get_celld"):
        cells = [(at, cell.get_text().get_text()) for at, cell in shape.get_celld().items()]
        return crc32(ascii(cells).encode())
    names = ("get_array", "get_offsets")
    parts = [getattr(shape, name)() for name in names if hasattr(shape, name)]
    if hasattr(shape, "get_patch_transform"):
        parts.append(shape.get_patch_transform().transform(shape.get_path().vertices))
    elif hasattr(shape, "get_paths"):
        parts += [path.vertices for path in shape.get_paths()]
    arrays = (_floats(part).round(9) for part in parts if part is not None)
    return crc32(b"".join(str(each.shape).encode() + each.tobytes() for each in arrays))
