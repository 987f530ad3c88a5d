"""Runs Python's own turtle.py with no display, and records what it draws.

turtle.py keeps all that touches a canvas in `TurtleScreenBase`, so that it can be moved to another
toolkit. `Paper` supplies those methods. The rest of tkinter is replaced by widgets that do nothing.
"""

from __future__ import annotations

import os
import sys

from grader.run.inside.colours import colour_code
from grader.run.inside.errors import PROGRAM_FILES, TooManyStrokesError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

INK, ORIGINS = "drawing/ink", "drawing/origins"  # as they are named among what is captured
MOST_STROKES = 25_000  # in one case
MOST_TIMERS = 1000  # that are run once the program waits, since an animation never ends
_PORTED = """
    _createline _createpoly _createimage _drawline _drawpoly _drawimage _write _delete _type
    _pointlist _bgcolor _iscolorstring _image _ontimer mainloop bye textinput numinput
    """.split()  # noqa: SIM905


class TclError(Exception):
    pass


class _Widget:
    """It takes any call, and knows only its size."""

    size = (640, 720)

    def __init__(self, *args: Any, **options: Any) -> None:
        pass

    def __call__(self, *args: Any, **options: Any) -> _Widget:
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        PAPER.is_bypassed |= name.startswith("create_")
        sizes = {"winfo_screenwidth": 1280, "winfo_screenheight": 960}
        sizes["winfo_width"], sizes["winfo_height"] = _Widget.size
        return (lambda: sizes[name]) if name in sizes else self

    def geometry(self, text: str) -> None:
        width, height = text.replace("-", "+").partition("+")[0].split("x")
        _Widget.size = int(width), int(height)


def _code(colour: str) -> str:
    if (code := colour and colour_code(colour)) is None:
        raise TclError(f'unknown color name "{colour}"')
    return code


class Paper:
    channel = "drawing"

    def __init__(self) -> None:
        self.turtle: Any = None  # the module, once a program needs it
        # By number, from the bottom up: each one's kind, points, colour, size and detail.
        self.items: dict[int, list[Any]] = {}
        self.count = self.strokes = 0
        self.background = "white"
        self.timers: list[tuple[float, Callable[[], object]]] = []
        self.now = 0.0
        self.is_bypassed = False  # whether the program has drawn on the canvas with no turtle
        self.when_closed: dict[str, str | None] | None = None
        self.as_loaded: list[tuple[Any, dict[str, Any]]] | None = None

    def take_over(self) -> None:
        """Imports turtle. A program that imports tkinter itself still gets the real one."""
        toolkit = type(sys)("tkinter")
        widgets = ("Tk", "Frame", "Canvas", "Scrollbar", "PhotoImage")
        vars(toolkit).update({name: type(name, (_Widget,), {}) for name in widgets})
        vars(toolkit).update(TclError=TclError, simpledialog=None, SUNKEN="", HORIZONTAL="")
        sys.modules["tkinter"] = toolkit
        try:
            self.turtle = turtle = __import__("turtle")
        finally:
            del sys.modules["tkinter"]
        self.as_text = __import__("json").dumps
        for name in _PORTED:
            setattr(turtle._Screen, name, getattr(self, name))
        # Nothing is animated, every line is drawn at once, and the turtle itself is no ink.
        turtle._Screen._tracing = property(lambda _: 0, lambda *_: None)
        turtle.RawTurtle._update = turtle.RawTurtle._update_data
        turtle.RawTurtle._drawturtle = turtle._Screen._rescale = lambda *_: None
        turtle._Screen._setbgpic = lambda *_: None
        move = turtle.RawTurtle._goto

        def _goto(pen: Any, end: Any) -> None:
            int(abs(end - pen._position))  # As the animation would, this refuses a bad place.
            if pen._drawing or pen._fillpath:
                self.sign(end)
            move(pen, end)

        turtle.RawTurtle._goto = _goto

    def sign(self, point: Any) -> Any:
        """Notes on a point when it was drawn, and by which line of the program."""
        self.strokes += 1
        if self.strokes > MOST_STROKES:
            raise TooManyStrokesError(f"a drawing may have at most {MOST_STROKES:,} strokes")
        frame: Any = sys._getframe(2)
        while frame and frame.f_code.co_filename not in PROGRAM_FILES:
            frame = frame.f_back
        place = frame.f_lineno + PROGRAM_FILES[frame.f_code.co_filename] if frame else 0
        point._origin = self.strokes, place
        return point

    def _add(self, *item: Any) -> int:
        self.count += 1
        self.items[self.count] = list(item)
        return self.count

    def _createline(self) -> int:
        return self._add("line", [(0, 0), (0, 0)], "", 1, "")

    def _createpoly(self) -> int:
        return self._add("fill", [], "", 1, "")

    def _createimage(self, image: object) -> int:
        return self._add("text", [], "", 8, ["", 0.5])

    def _drawline(
        self, item: int, points: Any = None, fill: Any = None, width: Any = None, top: bool = False
    ) -> None:
        if item in self.items and points is not None:
            self.items[item][1:4] = points, _code(fill), float(width)
        if item in self.items and top:
            self.items[item] = self.items.pop(item)

    def _drawpoly(
        self, item: int, points: Any, fill: str, outline: str = "", width: Any = 1, top: Any = False
    ) -> None:
        points = [self.turtle.Vec2D(*point) for point in points]
        self._drawline(item, [self.sign(points[0]), *points[1:]], fill, width, top)
        if item in self.items:
            self.items[item][4] = _code(outline)

    def _drawimage(self, item: int, at: Any, image: Any) -> None:
        """A stamped picture counts by the name of its file."""
        if isinstance(image, str):
            point = self.sign(self.turtle.Vec2D(*at))
            self.items[item] = ["text", [point], "#000000", 8, [f"[{image}]", 0.5]]

    def _write(self, at: Any, text: str, align: str, font: Any, colour: str) -> tuple[int, float]:
        before = {"left": 0, "center": 0.5, "right": 1}[align]  # the share that is left of `at`
        parts = font.split() if isinstance(font, str) else [*font]
        size = next((abs(int(x)) for x in parts[1:] if str(x).lstrip("-").isdigit()), 8)
        point = self.sign(self.turtle.Vec2D(*at))
        item = self._add("text", [point], _code(colour), size, [text[:1000], before])
        return item, at[0] + (1 - before) * len(text) * size * 0.7

    def _delete(self, item: Any) -> None:
        if item == "all":
            self.items.clear()
        self.items.pop(item, None)

    def _type(self, item: int) -> Any:
        return self.items[item][0] if item in self.items else None

    def _pointlist(self, item: int) -> list[Any]:
        return list(self.items[item][1]) if item in self.items else []

    def _bgcolor(self, colour: str | None = None) -> str | None:
        self.background = colour or self.background
        return None if colour else self.background

    def _iscolorstring(self, colour: str) -> bool:
        return colour_code(colour) is not None

    def _image(self, name: str) -> str:
        if not os.path.isfile(name):
            raise TclError(f'couldn\'t open "{name}": no such file or directory')
        return os.path.basename(name)

    def _ontimer(self, function: Callable[[], object], milliseconds: float) -> None:
        self.timers.append((self.now + milliseconds, function))
        self.timers.sort(key=lambda timer: timer[0])

    def textinput(self, title: str, prompt: str) -> str:
        return input(prompt)

    def numinput(
        self, title: str, prompt: str, default: Any = None, minval: Any = None, maxval: Any = None
    ) -> float:
        while True:  # The dialog stays open until the number is within its bounds.
            number = float(input(prompt) or default)
            if (minval is None or minval <= number) and (maxval is None or number <= maxval):
                return number

    def mainloop(self) -> None:
        for _ in range(MOST_TIMERS):
            if not self.timers:
                break
            self.now, function = self.timers.pop(0)
            function()
        self.bye()

    def bye(self) -> None:
        """Nobody would see what is drawn once the window has been closed."""
        if self.when_closed is None:
            self.when_closed = self.captured(True)

    def forget(self) -> None:
        """The program is about to be loaded afresh."""
        self.as_loaded, self.background, _Widget.size = [], "white", (640, 720)
        self.begin_case()
        self.as_loaded = None

    def begin_case(self) -> None:
        """Each case finds a clean sheet, and the turtles as the program's loading left them."""
        turtle, screen = self.turtle, self.turtle.Turtle._screen
        if self.as_loaded is None:
            pens = screen._turtles if screen else []
            for pen in pens:  # One that has drawn was used to try the code out, and goes home.
                if any(self.items[item][2] for item in pen.items if item in self.items):
                    turtle.TNavigator.reset(pen)
            self.as_loaded = [(each, vars(each).copy()) for each in (screen, *pens) if screen]
            self.loaded_pen, self.loaded_background = turtle.Turtle._pen, self.background
        self.items.clear()
        self.timers.clear()
        self.strokes, self.when_closed, self.is_bypassed = 0, None, False
        if not self.as_loaded:
            turtle.Turtle._screen = turtle.Turtle._pen = None
            turtle._Screen._root = turtle._Screen._canvas = None
            return
        for each, state in self.as_loaded:
            vars(each).update(state)
        turtle.Turtle._pen, self.background = self.loaded_pen, self.loaded_background
        screen._turtles = [pen for pen, _ in self.as_loaded[1:]]
        for pen in screen._turtles:
            pen._clear()

    def captured(self, is_last_step: bool) -> dict[str, str | None]:
        """The ink, in hundredths of a pixel, and what `sign` has noted on each of its points."""
        if self.when_closed is not None:
            closed, self.when_closed = self.when_closed, None
            return closed
        if self.strokes > MOST_STROKES:
            return {}
        screen, ink, origins = self.turtle.Turtle._screen, [], []
        for kind, points, colour, size, detail in self.items.values():
            if colour or (kind == "fill" and detail):
                across, up = screen.xscale, screen.yscale
                at = [(round(x * across * 100), round(y * up * 100)) for x, y in points]
                ink.append((kind, at, colour, size, detail))
                origins.append([getattr(point, "_origin", (0, 0)) for point in points])
        background = _code(self.background)
        if not ink and background == "#ffffff" and not self.is_bypassed:
            return {}
        text = self.as_text([background, self.is_bypassed, ink], separators=(",", ":"))
        return {"ink": text, "origins": self.as_text(origins, separators=(",", ":"))}


PAPER = Paper()
