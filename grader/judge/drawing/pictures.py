"""A drawing as an SVG picture, with the ink that differs marked."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from grader.cases import spread
from grader.judge.drawing.marks import Box, Mark, Point, Sketch
from grader.results import Image

SIZE = 360  # of a picture's longer side
MOST_SPOTS = 3000
BLUE, ORANGE = "#1f8fff", "#ff7a00"  # Most colour-blind people can tell these apart.
_ANCHORS = {0.0: "start", 1.0: "end"}


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x:.1f} {-y:.1f}" for x, y in points)


def _elements(marks: Sequence[Mark], thinnest: float) -> Iterator[str]:
    for (kind, colour, width), alike in groupby(marks, lambda m: (m.kind, m.colour, m.width)):
        if kind == "fill":
            yield from (f'<path d="{_path(mark.points)}Z" fill="{colour}"/>' for mark in alike)
        elif kind == "text":
            for mark in alike:
                (x, y), anchor = mark.points[0], _ANCHORS.get(mark.before, "middle")
                words = escape("".join(c if c.isprintable() else " " for c in mark.text))
                yield (
                    f'<text x="{x:.1f}" y="{-y - width / 3:.1f}" font-size="{width * 4 / 3:.1f}" '
                    f'text-anchor="{anchor}" fill="{colour}">{words}</text>'
                )
        else:
            path = "".join(_path((mark.points[0], mark.points[-1])) for mark in alike)
            yield f'<path d="{path}" stroke="{colour}" stroke-width="{max(width, thinnest):.1f}"/>'


def frame_round(*drawings: Sketch) -> Box:
    """One for both pictures of a pair, so that sizes and places can be compared by eye."""
    boxes = []
    for drawing in drawings:
        for mark in drawing.marks:
            left, bottom, right, top = drawing.box([mark])
            up = mark.width if mark.text else mark.width / 2
            across = len(mark.text) * mark.width * 0.45 or up
            boxes.append((left - across, bottom - up, right + across, top + up))
    lefts, bottoms, rights, tops = zip(*boxes or [(0, 0, 0, 0)], strict=True)
    margin = max(max(rights) - min(lefts), max(tops) - min(bottoms), 100) / 12
    return min(lefts) - margin, min(bottoms) - margin, max(rights) + margin, max(tops) + margin


def picture(
    drawing: Sketch, frame: Box, alt: str, spots: Sequence[Point] = (), colour: str = ""
) -> Image:
    left, bottom, right, top = frame
    width, height = right - left, top - bottom
    pixel = max(width, height, SIZE / 2) / SIZE  # A small drawing is at most doubled.
    view = f'viewBox="{left:.1f} {-top:.1f} {width:.1f} {height:.1f}"'
    apart = {(x // (2 * pixel), y // (2 * pixel)): (x, y) for x, y in spots}
    marked = "".join(f"{_path([spot])}h0" for spot in spread([*apart.values()], MOST_SPOTS))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {view} width="{width / pixel:.0f}" '
        f'height="{height / pixel:.0f}" style="background:{drawing.background}" fill="none" '
        'fill-rule="evenodd" stroke-linecap="round" font-family="Arial,sans-serif">',
        *_elements(drawing.marks, pixel),
        f'<path d="{marked}" stroke="{colour or "none"}" stroke-width="{12 * pixel:.1f}" '
        'opacity=".45"/></svg>',
    ]
    return {"format": "svg", "content": "".join(parts), "alt": alt}
