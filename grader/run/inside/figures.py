"""Stands in for matplotlib's windows, and keeps each figure that is shown, saved or returned."""

from __future__ import annotations

import io
import os
import sys

from grader.run.inside.charts import BINNED, note_names, panels_of, shapes_in, why_unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.run.inside.messages import SentCase

MOST_CHARTS = 20
# A picture is drawn no larger than this, so that its size costs a program no time or memory.
MOST_INCHES, MOST_DOTS = 24, 720


class Figures:
    channel = "figure"

    def __init__(self) -> None:
        self.pyplot: Any = None  # until it has been taken over
        self.windows: Any = None
        self.save: Any = None  # matplotlib's own way
        self.is_watching = self.has_pictures = self.closes = False
        self.kept: list[tuple[set[Any], str]] = []  # each chart's shapes, and its record
        self.saved: dict[str, str] = {}  # the record of each saved picture, by its whole path
        self.folder = ""

    def take_over(self, with_pandas: bool) -> None:
        """Call this once, before any program's clock starts."""
        import atexit

        from matplotlib import _pylab_helpers, axes, backend_bases, figure, legend, pyplot

        self.windows = _pylab_helpers.Gcf
        atexit.unregister(self.windows.destroy_all)  # A script's figures are read after its end.
        _draw_a_chart(pyplot, with_pandas)
        self.pyplot, self.save = pyplot, figure.Figure.savefig
        pyplot.rcParams["svg.hashsalt"] = "0"  # Its names would otherwise be random.
        for name in sys.modules.keys() & {"matplotlib.pyplot", "matplotlib.pylab"}:
            vars(sys.modules[name]).update(show=self.show, switch_backend=lambda _: None)
        for owner, name, stand_in in (
            (figure.Figure, "show", lambda each, warn=True: self.keep(each)),
            (figure.Figure, "savefig", lambda each, fname, **how: self.savefig(each, fname, how)),
            (backend_bases.FigureCanvasBase, "draw_idle", lambda *_: None),
            (axes.Axes, "hist", _noting_bins(axes.Axes.hist)),
            (legend.Legend, "__init__", _noting_names(legend.Legend.__init__)),
        ):
            setattr(owner, name, stand_in)

    def begin(self, case: SentCase, folder: str) -> None:
        """What was drawn as the program loaded, or in an earlier case, is no part of this one."""
        self.is_watching, self.has_pictures, self.folder = True, not case["patch"], folder
        # Steps that import matplotlib may look at a chart after it has been shown.
        self.closes = not any("matplotlib" in step["text"] for step in case["steps"])
        self.kept, self.saved = [], {}
        for each in self.open_figures():
            if any(map(shapes_in, each.axes)):
                self.pyplot.close(each)

    def open_figures(self) -> list[Any]:
        managers = self.windows.figs
        return [managers[number].canvas.figure for number in sorted(managers)]

    def show(self, block: bool | None = None) -> None:
        """On a screen, the program waits here until its windows have been closed."""
        for each in self.open_figures():
            self.keep(each)
        if self.closes and (block or (block is None and not self.pyplot.isinteractive())):
            self.pyplot.close("all")

    def savefig(self, figure: Any, target: Any, how: dict[str, Any]) -> None:
        self._draw(figure, target, how)
        record = self.keep(figure)
        path = target if isinstance(target, str | os.PathLike) else getattr(target, "name", None)
        if record and isinstance(path, str | os.PathLike):
            path = os.path.abspath(path)
            whole = path if os.path.isfile(path) else f"{path.rstrip('.')}.png"
            self.saved[whole] = record

    def without_figures(self, value: Any, depth: int = 2) -> Any:
        """A returned figure is kept as a shown one is, so it is no value besides."""
        if isinstance(value, self.pyplot.Artist):
            if value.figure:
                self.keep(value.figure.figure)
            return None
        # `plot` gives a list of lines, `bar` a tuple of bars, and `subplots` an array of panels.
        cls = type(value)
        is_array = cls.__name__ == "ndarray" and value.dtype == object
        if not (is_array or cls in (list, tuple) or cls.__module__ == "matplotlib.container"):
            return value
        parts = list(value.flat if is_array else value)
        left = [self.without_figures(part, depth - 1) if depth else part for part in parts]
        if all(part is same for part, same in zip(parts, left, strict=True)):
            return value
        return tuple(left) if any(each is not None for each in left) else None

    def keep(self, figure: Any) -> str:
        """A chart that has only been added to takes the place of its earlier self."""
        if not self.is_watching:
            return ""
        record = self._record(figure)
        if shapes := {shape for axes in figure.axes for shape in shapes_in(axes)}:
            others = [each for each in self.kept if not each[0] <= shapes]
            self.kept = [*others[:MOST_CHARTS], (shapes, record)]
        return record

    def captured(self, is_last_step: bool) -> dict[str, str | None]:
        if not is_last_step:
            return {}
        for each in self.open_figures():
            self.keep(each)
        charts = {f"{number:02}": record for number, (_, record) in enumerate(self.kept)}
        for path, record in self.saved.items():
            charts["saved/" + os.path.relpath(path, self.folder).replace(os.sep, "/")] = record
        return dict(charts)

    def _record(self, figure: Any) -> str:
        """A line of JSON, and then a line with the picture. Any error here is only a doubt."""
        import binascii
        import json

        picture = io.BytesIO()
        try:
            unreadable = why_unreadable(figure)
            if len(self.kept) > MOST_CHARTS:
                unreadable = f"is one of more than {MOST_CHARTS}"
            panels = [] if unreadable else panels_of(figure)
            line = json.dumps({"unreadable": unreadable, "panels": panels})
            earlier = [record for _, record in self.kept if record.startswith(line)]
            if earlier:
                return earlier[0]
            if self.has_pictures and len(self.kept) <= MOST_CHARTS:
                self._draw(figure, picture, {"format": "png", "bbox_inches": None})
        except Exception as error:
            unreadable = f"could not be drawn or read ({type(error).__name__})"
            line = json.dumps({"unreadable": unreadable, "panels": []})
        return f"{line}\n{binascii.b2a_base64(picture.getvalue(), newline=False).decode()}"

    def _draw(self, figure: Any, target: Any, how: dict[str, Any]) -> None:
        if why_unreadable(figure).startswith("has more"):
            figure = type(figure)()  # It would take too long, and nobody will look at it.
        size = figure.get_size_inches()
        figure.set_size_inches(size.clip(max=MOST_INCHES), forward=False)
        try:
            dots_an_inch = min(100, MOST_DOTS / figure.get_size_inches().max())
            self.save(figure, target, **how | {"dpi": dots_an_inch})
        finally:
            figure.set_size_inches(size, forward=False)


def _noting_bins(hist: Any) -> Callable[..., Any]:
    def noting(axes: Any, *args: Any, **options: Any) -> Any:
        result = counts, edges, drawn = hist(axes, *args, **options)
        sets = zip(counts, drawn, strict=True) if counts.ndim > 1 else [(counts, drawn)]
        middles = ((edges[:-1] + edges[1:]) / 2).tolist()
        for heights, shapes in sets:
            bars = [(x, y, 0.0) for x, y in zip(middles, heights.tolist(), strict=True)]
            vars(axes).setdefault(BINNED, []).append((list(shapes), bars))
        return result

    return noting


def _noting_names(init: Any) -> Callable[..., None]:
    def noting(legend: Any, parent: Any, handles: Any, labels: Any, **options: Any) -> None:
        handles, labels = list(handles), list(labels)
        init(legend, parent, handles, labels, **options)
        note_names(parent, handles, labels)

    return noting


def _draw_a_chart(pyplot: Any, with_pandas: bool) -> None:
    """The first chart loads the fonts and much code, and that is no program's doing."""
    figure, axes = pyplot.subplots()
    axes.set_title("A $x^2$", weight="bold")
    if with_pandas:
        __import__("pandas").Series([1]).plot.bar(ax=axes)
    figure.savefig(io.BytesIO())
    for ending in ("jpg", "pdf", "svg"):
        pyplot.figure(figsize=(1, 1)).savefig(io.BytesIO(), format=ending)
    pyplot.close("all")


FIGURES = Figures()
