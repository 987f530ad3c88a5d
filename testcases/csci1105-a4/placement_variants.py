"""What placing a word would do if it made the mistakes listed in mistakes/placement.yaml."""

from collections.abc import Iterator, Mapping
from typing import Any

from display import Grid

Slips = Mapping[str, str]


def place(slips: Slips, puzzle: Grid, word: str, row: int, col: int) -> Iterator[Any]:
    try:
        answer = _place(slips, puzzle, word, row, col)
    except IndexError:
        yield IndexError
        # A program that stops at the first clash never gets as far as the edge.
        if not _place(slips, puzzle, word[: len(puzzle) - col], row, col):
            yield False
    else:
        yield answer
        if (
            not answer
            and col + len(word) > len(puzzle)
            and not _too_long(slips, puzzle, word, row, col)
        ):
            yield IndexError


def _too_long(slips: Slips, puzzle: Grid, word: str, row: int, col: int) -> bool:
    if {"no-length-check", "writes-cut-off-word", "wraps-round"} & slips.keys():
        return False
    if slips.get("half-written-word") in ("too-long", "both"):
        return False
    start = row if slips.get("row-column-swapped") == "both" or "length-uses-row" in slips else col
    if slips.get("writes-downwards") == "both":
        start = row
    if "length-ignores-start" in slips:
        start = 0
    spare = ("allows-one-too-long" in slips) - ("rejects-exact-fit" in slips)
    if slips.get("rejects-exact-fit") == "whole-row":
        return start + len(word) > len(puzzle) or len(word) == len(puzzle)
    return start + len(word) > len(puzzle) + spare


def _cell(slips: Slips, stage: str, size: int, row: int, col: int, offset: int) -> tuple[int, int]:
    """Where the program looks, or writes, for the letter at this offset."""
    forms = ("both", "unmeasured", stage)
    if slips.get("row-column-swapped") in forms:
        return col, row + offset
    if (
        slips.get("row-column-swapped") == f"{stage}-index"
        or slips.get("row-column-swapped") == "index"
    ):
        return col + offset, row
    if slips.get("writes-downwards") in forms:
        return row + offset, col
    if slips.get("forgets-start-column") in forms:
        return row, offset
    if slips.get("same-cell-every-time") in forms:
        return row, col
    return row, (col + offset) % size if "wraps-round" in slips else col + offset


def _letter(slips: Slips, stage: str, word: str, col: int, offset: int) -> str:
    if slips.get("word-indexed-by-column") in ("both", stage):
        return word[col + offset]
    return word[0] if slips.get("same-letter-every-time") in ("both", stage) else word[offset]


def _is_free(slips: Slips, cell: str, letter: str, word: str) -> bool:
    if "rejects-shared-letters" in slips:
        return cell == "."
    if "rejects-empty-cells" in slips:
        return cell == letter
    if "letter-anywhere-in-word" in slips:
        return cell == "." or cell in word
    return "overwrites-letters" in slips or cell in (".", letter)


def _is_accepted(slips: Slips, free: list[bool], cells: list[str], line: list[str]) -> bool:
    if "checks-first-cell-only" in slips:
        return all(free[:1])
    if "last-cell-decides" in slips:
        taken = [ok for ok, cell in zip(free, cells, strict=True) if cell != "."]
        return all((taken if slips["last-cell-decides"] == "last-letter" else free)[-1:])
    if form := slips.get("skips-a-cell"):
        return all(free[:-1] if form == "last" else free[1:])
    if form := slips.get("one-good-cell-is-enough"):
        shared = any(ok and cell != "." for ok, cell in zip(free, cells, strict=True))
        return any(free) if form == "any" else shared or all(free)
    if "rejects-word-already-there" in slips and "." not in cells:
        return False
    if form := slips.get("shares-too-little"):
        shared_at = [offset for offset, cell in enumerate(cells) if cell != "."]
        allowed = {"first": [0], "ends": [0, len(cells) - 1], "one": shared_at[:1]}[form]
        return all(free) and set(shared_at) <= set(allowed)
    if "needs-an-empty-row" in slips:
        return set(line) == {"."}
    return all(free)


def _place(slips: Slips, puzzle: Grid, word: str, row: int, col: int) -> bool:
    size = len(puzzle)
    if _too_long(slips, puzzle, word, row, col):
        return False
    half_written = slips.get("half-written-word")
    fits = col + len(word) <= size
    if "writes-cut-off-word" in slips or half_written in ("too-long", "both"):
        word = word[: size - col]
    cells, free = [], []
    for offset in range(len(word)):
        down, across = _cell(slips, "checking", size, row, col, offset)
        cells.append(puzzle[down][across])
        free.append(_is_free(slips, cells[-1], _letter(slips, "checking", word, col, offset), word))
        if not free[-1] and "word-indexed-by-column" in slips:
            return False
    accepted = _is_accepted(slips, free, cells, puzzle[row])
    offsets = list(range(len(word)))
    if not accepted:
        offsets = _written_though_refused(slips, free)
    elif "never-writes" in slips:
        offsets = []
    elif form := slips.get("writes-too-few-letters"):
        offsets = {"first-only": offsets[:1], "not-last": offsets[:-1], "not-first": offsets[1:]}[
            form
        ]
    _write(slips, puzzle, word, row, col, offsets)
    if slips.get("half-written-word") == "erased" and not accepted:
        puzzle[row][col : col + len(offsets)] = "." * len(offsets)
    if "true-despite-clash" in slips:
        return True
    return accepted and (fits or half_written not in ("too-long", "both"))


def _written_though_refused(slips: Slips, free: list[bool]) -> list[int]:
    form = slips.get("half-written-word") or slips.get("true-despite-clash")
    if form == "round-the-clash":
        return [offset for offset, ok in enumerate(free) if ok]
    if form in ("up-to-the-clash", "both", "erased"):
        return list(range(free.index(False) if False in free else 0))
    return list(range(len(free))) if "writes-despite-refusing" in slips else []


def _write(slips: Slips, puzzle: Grid, word: str, row: int, col: int, offsets: list[int]) -> None:
    if offsets and "wipes-rest-of-row" in slips:
        puzzle[row][:] = "." * len(puzzle)
    for offset in offsets:
        down, across = _cell(slips, "writing", len(puzzle), row, col, offset)
        letter = _letter(slips, "writing", word, col, offset)
        if "inserts-letters" in slips:
            puzzle[down].insert(across, letter)
        elif "repeated-letter-found-by-index" in slips:
            puzzle[down][col + word.index(letter)] = letter
        else:
            puzzle[down][across] = letter
