"""What a counter would answer if it made the mistakes listed in mistakes.yaml.

`mistakes` maps each mistake's id to its form.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from rules import DIRECTIONS, FORWARD, Grid, Place, Step, readings

Slips = Mapping[str, str]
NAMES = ["right", "down", "down-right", "down-left", "left", "up", "up-left", "up-right"]
STEP = dict(zip(NAMES, DIRECTIONS, strict=True))
GROUPS = {name: [step] for name, step in STEP.items()} | {
    "all": DIRECTIONS,
    "rows": [STEP["right"], STEP["left"]],
    "columns": [STEP["down"], STEP["up"]],
    "straight": [step for step in DIRECTIONS if not all(step)],
    "diagonals": [step for step in DIRECTIONS if all(step)],
    "falling": [STEP["down-right"], STEP["up-left"]],
    "rising": [STEP["down-left"], STEP["up-right"]],
    "backward": DIRECTIONS[4:],
    "leftward": [STEP["left"], STEP["up"], STEP["up-left"], STEP["down-left"]],
    "backward-straight": [STEP["left"], STEP["up"]],
    "upward-diagonals": [STEP["up-left"], STEP["up-right"]],
    "leftward-diagonals": [STEP["up-left"], STEP["down-left"]],
}
UNSEARCHED = ("forward-only", "misses-diagonals", "misses-one-diagonal", "misses-a-direction")
LOOSE_MATCHING = (
    "wraps-negative-index",
    "accepts-cut-off-word",
    "skips-a-letter",
    "last-letter-decides",
)


def count(mistakes: Slips, matrix: Grid, word: str) -> Iterator[Any]:
    height, width = len(matrix), len(matrix[0])
    if "reads-past-the-edge" in mistakes or ("assumes-square" in mistakes and height != width):
        yield IndexError
    too_long = {"either": min(height, width), "height": height, "width": width}
    if len(word) > too_long.get(mistakes.get("gives-up-on-long-word", ""), len(word)):
        yield 0
        return
    loose = any(slip in mistakes for slip in LOOSE_MATCHING)
    found = list(_loose_readings(mistakes, matrix, word)) if loose else readings(matrix, word)
    found = _thinned(
        mistakes, [p for p in found if not _is_missed(mistakes, p, height, width)], word
    )
    found += [place for place in found if _is_repeated(mistakes, place, height, width)]
    if "runs-into-next-line" in mistakes:
        text = "".join(map("".join, matrix))
        breaks = [n for n in range(len(text)) if n % width + len(word) > width]
        found += [
            Place(s, ())
            for n in breaks
            for s, w in ((STEP["right"], word), (STEP["left"], word[::-1]))
            if text.startswith(w, n)
        ]
    for total in _totals(mistakes, found, word):
        yield min(total, 1) if "stops-at-first" in mistakes else total


def _totals(mistakes: Slips, found: list[Place], word: str) -> Iterator[float]:
    palindrome = word == word[::-1]
    if "mistakes-word-for-palindrome" in mistakes:
        palindrome = palindrome or word[0] == word[-1]
    if form := mistakes.get("palindrome-counted-twice"):
        yield sum(not palindrome or p.step in FORWARD or p.step in GROUPS[form] for p in found)
    elif "halves-every-count" in mistakes:
        yield from (len(found) // 2, len(found) / 2)
    elif not palindrome:
        yield len(found)
    else:
        # Programs halve the total, search one way only, or keep a set of places.
        yield from (len(found) // 2, len(found) / 2, sum(place.step in FORWARD for place in found))
        yield len({frozenset(place.cells) for place in found})


def _loose_readings(mistakes: Slips, matrix: Grid, word: str) -> Iterator[Place]:
    height, width = len(matrix), len(matrix[0])
    wraps = mistakes.get("wraps-negative-index")
    for row, column, step in product(range(height), range(width), DIRECTIONS):
        cells = tuple((row + step[0] * n, column + step[1] * n) for n in range(len(word)))
        if wraps in ("falling-left", "rising-right"):
            # Such a program looks along four axes only, for the word and for its reverse.
            axis = STEP["down-left" if wraps == "falling-left" else "up-right"]
            if step == (-axis[0], -axis[1]):
                cells = tuple((row + axis[0] * n, column + axis[1] * n) for n in range(len(word)))[
                    ::-1
                ]
        may_wrap = step in GROUPS["rising" if wraps in ("falling-left", "rising-right") else "all"]
        may_wrap = may_wrap and (wraps != "down-left" or step == STEP["down-left"])
        top = -height if wraps and may_wrap and wraps not in ("columns", "falling-left") else 0
        left = -width if wraps and may_wrap and wraps not in ("rows", "rising-right") else 0
        inside = [top <= r < height and left <= c < width for r, c in cells]
        if not (
            all(inside)
            or "accepts-cut-off-word" in mistakes
            or (mistakes.get("skips-a-letter") == "unmeasured" and all(inside[:-1]))
        ):
            continue
        equal = [
            not ok or matrix[r][c] == x for ok, (r, c), x in zip(inside, cells, word, strict=True)
        ]
        if form := mistakes.get("skips-a-letter"):
            equal = equal[1:] if form == "first" else equal[:-1]
        elif form := mistakes.get("last-letter-decides"):
            equal = [equal[-1], equal[0] or form == "alone"]
        if all(equal):
            yield Place(step, cells)


def _line(place: Place) -> tuple[Step, int]:
    (row, column), (down, right) = place.cells[0], place.axis
    return place.axis, row * right - column * down


def _is_missed(mistakes: Slips, place: Place, height: int, width: int) -> bool:
    rows, columns = zip(*place.cells, strict=True)
    axis, offset = _line(place)
    # How far along the top row this diagonal starts; below 0, it starts down the side instead.
    along_top = -offset if axis == (1, 1) else width - 1 + offset
    for slip, form in mistakes.items():
        edge, _, group = form.rpartition(":")
        if place.step not in GROUPS.get(group, DIRECTIONS):
            continue
        if slip in UNSEARCHED:
            return True
        ahead = (place.axis[0] and height - 1 in rows) or (place.axis[1] and width - 1 in columns)
        missed = {
            "last-row": height - 1 in rows,
            "last-column": width - 1 in columns,
            "last": height - 1 in rows or width - 1 in columns,
            "ahead": ahead,
            "ends-last": (place.step[0] > 0 and rows[-1] == height - 1)
            or (place.step[1] > 0 and columns[-1] == width - 1),
            "starts-last": rows[0] == height - 1 or columns[0] == width - 1,
            "no-spare-cell": not (
                0 <= rows[-1] + place.step[0] < height and 0 <= columns[-1] + place.step[1] < width
            ),
            "line-end": ahead if axis != (1, -1) else height - 1 in rows or 0 in columns,
            "line-end-upwards": ahead if axis != (1, -1) else 0 in rows or width - 1 in columns,
            "first-row": 0 in rows,
            "first-column": 0 in columns,
            "first": 0 in rows or 0 in columns,
            "ends-first": rows[-1] == 0 or columns[-1] == 0,
            "ends-first-row": rows[-1] == 0,
            "ends-first-column": columns[-1] == 0,
            "moves-to-first": (place.step[0] < 0 and rows[-1] == 0)
            or (place.step[1] < 0 and columns[-1] == 0),
            "corner": along_top != 0,
            "from-top": along_top < 0,
            "from-side": along_top > 0,
            "from-left": axis == (1, -1) and -offset >= height,
            "square": max(*rows, *columns) >= min(height, width),
            "starts-square": max(rows[0], columns[0]) >= min(height, width),
        }
        if missed.get(edge):
            return True
    return False


def _thinned(mistakes: Slips, found: list[Place], word: str) -> list[Place]:
    if "once-per-start" in mistakes:
        return list({place.cells[0]: place for place in reversed(found)}.values())
    if form := mistakes.get("once-per-line"):
        merged = form == "either-way" and word != word[::-1]
        return list({(_line(p), merged or p.step): p for p in reversed(found)}.values())
    if form := mistakes.get("skips-overlaps"):
        kept: list[Place] = []
        for place in sorted(found, key=lambda p: p.cells, reverse=False):
            rivals = (p for p in kept if p.step == place.step)
            if place.step not in GROUPS[form] or not any(
                set(p.cells) & set(place.cells) for p in rivals
            ):
                kept.append(place)
        return kept
    return found


def _is_repeated(mistakes: Slips, place: Place, height: int, width: int) -> bool:
    if form := mistakes.get("direction-counted-twice"):
        return place.step in GROUPS[form]
    if form := mistakes.get("corner-diagonal-counted-twice"):
        axis, offset = _line(place)
        return place.step in GROUPS[form] and offset == (0 if axis == (1, 1) else 1 - width)
    return False
