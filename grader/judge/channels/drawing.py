"""What a step leaves on a turtle's paper. `run/inside/paper.py` captures it."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, combinations

from grader.cases import Captured
from grader.judge.channels.base import CannotTell, Difference, Outcomes, Sides, StepRun
from grader.judge.drawing.comparing import Surface, centred, is_same, surplus
from grader.judge.drawing.marks import Mark, Point, Sketch, read_drawing
from grader.judge.drawing.pictures import BLUE, ORANGE, frame_round, picture
from grader.judge.faults import WRONG_DRAWING
from grader.results import Image
from grader.run.inside.colours import colour_name
from grader.run.inside.paper import INK, ORIGINS
from grader.values import shown

_UNREADABLE = (ValueError, TypeError, LookupError, OverflowError, RecursionError)
# What `compare` can ignore, each with its name in a sentence.
_ASPECTS = {"position": "its place", "color": "its colours", "width": "the pen's width"}


def compare(step: StepRun) -> Outcomes:
    expected, actual = dict(step.check.captured).get(INK), dict(step.seen.captured).get(INK)
    if expected == actual or not (expected or step.problem.draws):
        return
    try:
        is_bypassed = read_drawing(expected).is_bypassed or read_drawing(actual).is_bypassed
    except _UNREADABLE:
        yield CannotTell("The program has tampered with the record of its drawing.")
        return
    if is_bypassed:
        yield CannotTell("It draws straight on tkinter's canvas, and only turtles can be compared.")
    elif not _is_same(expected, actual, step.problem.compare.ignored):
        yield DrawingDifference(step, (WRONG_DRAWING,), expected, actual)


@lru_cache(maxsize=256)
def _is_same(expected: str | None, actual: str | None, ignored: tuple[str, ...]) -> bool:
    ours, theirs = (read_drawing(ink).without(ignored) for ink in (expected, actual))
    return is_same(ours, centred(theirs, ours) if "position" in ignored else theirs)


def images(captured: Captured) -> list[Image]:
    if ink := dict(captured).get(INK):
        with suppress(*_UNREADABLE):  # Then the program has forged it, and there is none to show.
            drawing = read_drawing(ink)
            return [picture(drawing, frame_round(drawing), _summary(drawing))]
    return []


def _summary(drawing: Sketch) -> str:
    counts = Counter(mark.kind for mark in drawing.marks)
    names = {"line": "stroke", "fill": "filled shape", "dot": "dot", "text": "text"}
    parts = [f"{n:,} {names[kind]}{'' if n == 1 else 's'}" for kind, n in counts.items()]
    return f"A drawing of {' and '.join(parts)}." if parts else "Nothing is drawn."


def _described(mark: Mark, aspects: Collection[str]) -> str:
    def at(point: Point) -> str:
        return "({:g}, {:g})".format(*(round(value, 1) + 0 for value in point))

    colour = f" in {colour_name(mark.colour)}" if "color" in aspects else ""
    if mark.kind == "line":
        width = f", {mark.width:g} wide," if "width" in aspects else ""
        return f"the stroke{colour}{width} between {at(mark.points[0])} and {at(mark.points[1])}"
    what = {
        "text": f"the text {shown(mark.text, 60)}{colour} at",
        "dot": f"the dot of size {mark.width:g}{colour} at",
        "fill": f"the filled shape{colour} that starts at",
    }
    return f"{what[mark.kind]} {at(mark.points[0])}"


@dataclass(frozen=True)
class DrawingDifference(Difference):
    expected: str | None
    actual: str | None

    kind = WRONG_DRAWING
    title = "The drawing is not as it should be"

    @cached_property
    def _drawings(self) -> tuple[Sketch, Sketch]:
        """Where the place is free, the expected one is moved to where most strokes coincide."""
        ours, theirs = read_drawing(self.expected), read_drawing(self.actual)
        if "position" not in self.step.problem.compare.ignored:
            return ours, theirs
        to, start = theirs.box(), ours.box()
        corners = (ours.moved(to[x] - start[x], to[y] - start[y]) for x in (0, 2) for y in (1, 3))
        drawn = {mark.points for mark in theirs.marks}
        ways = [centred(ours, theirs), ours, *corners]
        return max(ways, key=lambda way: sum(mark.points in drawn for mark in way.marks)), theirs

    @cached_property
    def _surplus(self) -> list[dict[tuple[int, int], list[Point]]]:
        """What is missing, and what is extra: the places, by where each mark was captured."""
        ignored = self.step.problem.compare.ignored
        surfaces = [Surface(each.without(ignored)) for each in self._drawings]
        found: list[dict[tuple[int, int], list[Point]]] = [{}, {}]
        for surface, other, places in zip(surfaces, surfaces[::-1], found, strict=True):
            for number, point in chain(
                surplus(surface, other, False), surplus(surface, other, True)
            ):
                places.setdefault(surface.drawing.sources[number], []).append(point)
        return found

    @cached_property
    def _aspects(self) -> Sequence[str]:
        """The fewest but for which the drawing would be right, if there are any."""
        ignored = self.step.problem.compare.ignored
        ways = (way for count in (1, 2, 3) for way in combinations(_ASPECTS, count))
        return next((w for w in ways if _is_same(self.expected, self.actual, ignored + w)), ())

    def _first(self, side: int) -> tuple[Mark, int] | None:
        """Of the marks that differ, the one that was drawn first, and its line of code."""
        drawing, captured = self._drawings[side], (self.step.check, self.step.seen)[side].captured
        if not self._surplus[side]:
            return None
        try:
            origins = json.loads(dict(captured)[ORIGINS] or "")
            (_, place), source = min((origins[i][n], (i, n)) for i, n in self._surplus[side])
            return drawing.marks[drawing.sources.index(source)], int(place)
        except _UNREADABLE:  # The program has forged them.
            return None

    @property
    def place(self) -> int | None:
        first = self._first(1)
        return first[1] or None if first else None

    def sentence(self) -> str:
        (ours, theirs), (missing, extra) = self._drawings, self._surplus
        if not theirs.marks and ours.marks:
            said = "Nothing is drawn."
        elif ours.background != theirs.background and "color" in self._aspects:
            wanted, given = colour_name(ours.background), colour_name(theirs.background)
            said = f"The background should be {wanted}, and it is {given}."
        elif self._aspects:
            wrong = " and ".join(_ASPECTS[aspect] for aspect in self._aspects)
            said = f"The drawing is right but for {wrong}."
        elif missing and extra:
            said = "Some of the drawing is missing, and some of the ink should not be there."
        elif extra:
            said = "Some of the ink should not be there."
        else:
            said = "Some of the drawing is missing."
        return self.step.opened(said)

    def sides(self) -> Sides:
        frame, texts, pictures = frame_round(*self._drawings), [], []
        marking = ("Blue marks what is missing", BLUE), ("Orange marks what is extra", ORANGE)
        for side, (legend, colour) in enumerate(marking):
            drawing, text = self._drawings[side], _summary(self._drawings[side])
            alt = text
            if first := self._first(side):
                mark = _described(first[0], self._aspects)
                text += f" The first {'wrong' if side else 'missing'} ink is in {mark}."
                alt = f"{text} {legend}."
            spots = [point for points in self._surplus[side].values() for point in points]
            texts.append(text)
            pictures.append(picture(drawing, frame, alt, spots, colour))
        legend = "Missing ink is marked in blue, and extra ink in orange"
        return Sides(texts[0], texts[1], legend, images=tuple(pictures))
