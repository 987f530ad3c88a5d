"""A recorded run, cut to size: data for the page's slider, and a table for when scripts are off."""

from html import escape
from typing import Any, NamedTuple

from markupsafe import Markup

from grader.report.drawing import MAX_SIDE
from grader.report.listing import Listing
from grader.report.plain import one_line
from grader.report.wording import counted, line_name
from grader.results import Grid, ProblemResult, Replay

MAX_STEPS = 300
MAX_CHARACTERS = 32_000  # of values and grids together
LAST_STEPS = 25  # are kept even then


class Player(NamedTuple):
    # A step is [number, line, where, depth, grid, name, value, name, value, ...]. Where, names and
    # values are indexes into "texts", and grid into "grids", because most repeat from step to step.
    data: dict[str, Any]
    code: Markup
    table: Markup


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

    recorded, grid = replay["steps"], None
    for place, step in enumerate(recorded, 1):
        grid = grid if step["grid"] is None else step["grid"]
        is_full = room <= 0 or len(steps) >= MAX_STEPS - LAST_STEPS
        is_near_the_end = len(recorded) - place < (LAST_STEPS if room > -MAX_CHARACTERS / 4 else 1)
        if is_full and not is_near_the_end:
            continue
        number = step["number"]
        if skipped := number - 1 - (steps[-1][0] if steps else 0):
            rows.append(f"<tr><td><td>{counted(skipped, 'step')} not shown<td>")
        line = line_name(problem, step["line"])
        stack = {depth: frame for depth, frame in stack.items() if depth <= step["depth"]}
        before = stack.get(step["depth"], {})
        stack[step["depth"]] = step["variables"]
        changes = []
        if grid is not None:
            grids.append(_cropped(grid))
            changes.append(_grid_text(grids[-1]))
            grid = None
        where = intern(f"{line}, in {step['function']}")
        encoded = [number, step["line"], where, step["depth"], len(grids) - 1]
        for name, value in step["variables"].items():
            pair = intern(name), intern(value)
            encoded += pair
            if before.get(name) != value:
                changes.append(f"{texts[pair[0]]} = {texts[pair[1]]}")
        steps.append(encoded)
        news = escape("\n".join(changes), quote=False)
        room -= len(news)
        rows.append(f"<tr><td>{number}<td>{escape(texts[where])}<td>{news}")

    ending = one_line(replay["ending"], 300)
    at_end = ""
    if replay["cut_short"]:
        ending = "The recording stops here. The program went on."
    elif replay["grid_at_end"] is not None:
        grids.append(_cropped(replay["grid_at_end"]))
        at_end = "\n" + _grid_text(grids[-1])
    rows.append(f"<tr><td><td>at the end<td>{escape(ending + at_end)}")
    data = {"steps": steps, "texts": texts, "grids": grids, "ending": ending}
    return Player(data, listing.as_run({step[1] for step in steps}), Markup("".join(rows)))


def _cropped(grid: Grid) -> Grid:
    return [[one_line(str(cell), 8) for cell in row[:MAX_SIDE]] for row in grid[:MAX_SIDE]]


def _grid_text(grid: Grid) -> str:
    return "grid: " + " / ".join(" ".join(row) for row in grid)
