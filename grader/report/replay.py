"""A recorded run, cut to size: data for the page's slider, and a table for when scripts are off."""

from html import escape
from typing import Any, NamedTuple

from markupsafe import Markup

from grader.report.drawing import MAX_SIDE
from grader.report.listing import Listing
from grader.report.plain import one_line
from grader.report.wording import line_name
from grader.results import Grid, ProblemResult, Replay

MAX_STEPS = 300
MAX_VARIABLES = 16
MAX_CHARACTERS = 40_000  # of values and grids together


class Player(NamedTuple):
    # A step is [line, where, depth, grid, name, value, name, value, ...]. Where, names and values
    # are indexes into "texts", and grid into "grids", because most repeat from step to step.
    data: dict[str, Any]
    code: Markup
    table: Markup
    cut_short: bool


def player(problem: ProblemResult, replay: Replay, listing: Listing) -> Player:
    indexes: dict[str, int] = {}
    texts: list[str] = []
    grids: list[Grid] = []
    steps: list[list[int]] = []
    rows: list[str] = []
    stack: dict[int, dict[str, str]] = {}
    room = MAX_CHARACTERS

    def intern(text: str) -> int:
        if text not in indexes:
            indexes[text] = len(texts)
            texts.append(one_line(text, 120))
        return indexes[text]

    for step in replay["steps"][:MAX_STEPS]:
        if room <= 0:
            break
        line = line_name(problem, step["line"])
        stack = {depth: frame for depth, frame in stack.items() if depth <= step["depth"]}
        before = stack.get(step["depth"], {})
        stack[step["depth"]] = step["variables"]
        changes = []
        if step["grid"] is not None:
            grids.append(_cropped(step["grid"]))
            changes.append(_grid_text(grids[-1]))
        where = intern(f"{line}, in {step['function']}")
        encoded = [step["line"], where, step["depth"], len(grids) - 1]
        for name, value in list(step["variables"].items())[:MAX_VARIABLES]:
            pair = intern(name), intern(value)
            encoded += pair
            if before.get(name) != value:
                changes.append(f"{texts[pair[0]]} = {texts[pair[1]]}")
        steps.append(encoded)
        news = escape("\n".join(changes), quote=False)
        room -= len(news)
        rows.append(f"<tr><td>{len(steps)}<td>{escape(texts[where])}<td>{news}")

    cut_short = replay["cut_short"] or len(steps) < len(replay["steps"])
    if replay["grid_at_end"] is not None and not cut_short:
        grids.append(_cropped(replay["grid_at_end"]))
        rows.append(f"<tr><td><td>at the end<td>{escape(_grid_text(grids[-1]))}")
    data = {"steps": steps, "texts": texts, "grids": grids, "cutShort": cut_short}
    code = listing.as_run({step[0] for step in steps})
    return Player(data, code, Markup("".join(rows)), cut_short)


def _cropped(grid: Grid) -> Grid:
    return [[one_line(str(cell), 8) for cell in row[:MAX_SIDE]] for row in grid[:MAX_SIDE]]


def _grid_text(grid: Grid) -> str:
    return "grid: " + " / ".join(" ".join(row) for row in grid)
