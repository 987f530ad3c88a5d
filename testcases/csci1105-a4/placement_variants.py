"""What placing a word would do if it made the mistakes listed in mistakes/placement.yaml."""

from collections.abc import Iterator, Mapping
from typing import Any

from display import Grid

Slips = Mapping[str, str]


def place(mistakes: Slips, puzzle: Grid, word: str, row: int, col: int) -> Iterator[Any]:
    try:
        answer = _place(mistakes, puzzle, word, row, col)
    except IndexError:
        yield IndexError
        # A program that stops at the first clash never gets as far as the edge.
        if not _place(mistakes, puzzle, word[: len(puzzle) - col], row, col):
            yield False
    else:
        yield answer
        if (
            not answer
            and col + len(word) > len(puzzle)
            and not _too_long(mistakes, puzzle, word, row, col)
        ):
            yield IndexError


def _too_long(mistakes: Slips, puzzle: Grid, word: str, row: int, col: int) -> bool:
    if {"no-length-check", "writes-cut-off-word", "wraps-round"} & mistakes.keys():
        return False
    if mistakes.get("half-written-word") in ("too-long", "both"):
        return False
    start = (
        row
        if mistakes.get("row-column-swapped") == "both" or "length-uses-row" in mistakes
        else col
    )
    if mistakes.get("writes-downwards") == "both":
        start = row
    if "length-ignores-start" in mistakes:
        start = 0
    spare = ("allows-one-too-long" in mistakes) - ("rejects-exact-fit" in mistakes)
    if mistakes.get("rejects-exact-fit") == "whole-row":
        return start + len(word) > len(puzzle) or len(word) == len(puzzle)
    return start + len(word) > len(puzzle) + spare


def _cell(
    mistakes: Slips, stage: str, size: int, row: int, col: int, offset: int
) -> tuple[int, int]:
    """Where the program looks, or writes, for the letter at this offset."""
    forms = ("both", "unmeasured", stage)
    if mistakes.get("row-column-swapped") in forms:
        return col, row + offset
    if (
        mistakes.get("row-column-swapped") == f"{stage}-index"
        or mistakes.get("row-column-swapped") == "index"
    ):
        return col + offset, row
    if mistakes.get("writes-downwards") in forms:
        return row + offset, col
    if mistakes.get("forgets-start-column") in forms:
        return row, offset
    if mistakes.get("same-cell-every-time") in forms:
        return row, col
    return row, (col + offset) % size if "wraps-round" in mistakes else col + offset


def _letter(mistakes: Slips, stage: str, word: str, col: int, offset: int) -> str:
    if mistakes.get("word-indexed-by-column") in ("both", stage):
        return word[col + offset]
    return word[0] if mistakes.get("same-letter-every-time") in ("both", stage) else word[offset]


def _is_free(mistakes: Slips, cell: str, letter: str, word: str) -> bool:
    if "rejects-shared-letters" in mistakes:
        return cell == "."
    if "rejects-empty-cells" in mistakes:
        return cell == letter
    if "letter-anywhere-in-word" in mistakes:
        return cell == "." or cell in word
    return "overwrites-letters" in mistakes or cell in (".", letter)


def _is_accepted(mistakes: Slips, free: list[bool], cells: list[str], line: list[str]) -> bool:
    if "checks-first-cell-only" in mistakes:
        return all(free[:1])
    if "last-cell-decides" in mistakes:
        taken = [ok for ok, cell in zip(free, cells, strict=True) if cell != "."]
        return all((taken if mistakes["last-cell-decides"] == "last-letter" else free)[-1:])
    if form := mistakes.get("skips-a-cell"):
        return all(free[:-1] if form == "last" else free[1:])
    if form := mistakes.get("one-good-cell-is-enough"):
        shared = any(ok and cell != "." for ok, cell in zip(free, cells, strict=True))
        return any(free) if form == "any" else shared or all(free)
    if "rejects-word-already-there" in mistakes and "." not in cells:
        return False
    if form := mistakes.get("shares-too-little"):
        shared_at = [offset for offset, cell in enumerate(cells) if cell != "."]
        allowed = {"first": [0], "ends": [0, len(cells) - 1], "one": shared_at[:1]}[form]
        return all(free) and set(shared_at) <= set(allowed)
    if "needs-an-empty-row" in mistakes:
        return set(line) == {"."}
    return all(free)


def _place(mistakes: Slips, puzzle: Grid, word: str, row: int, col: int) -> bool:
    size = len(puzzle)
    if _too_long(mistakes, puzzle, word, row, col):
        return False
    half_written = mistakes.get("half-written-word")
    fits = col + len(word) <= size
    if "writes-cut-off-word" in mistakes or half_written in ("too-long", "both"):
        word = word[: size - col]
    cells, free = [], []
    for offset in range(len(word)):
        down, across = _cell(mistakes, "checking", size, row, col, offset)
        cells.append(puzzle[down][across])
        free.append(
            _is_free(mistakes, cells[-1], _letter(mistakes, "checking", word, col, offset), word)
        )
        if not free[-1] and "word-indexed-by-column" in mistakes:
            return False
    accepted = _is_accepted(mistakes, free, cells, puzzle[row])
    offsets = list(range(len(word)))
    if not accepted:
        offsets = _written_though_refused(mistakes, free)
    elif "never-writes" in mistakes:
        offsets = []
    elif form := mistakes.get("writes-too-few-letters"):
        offsets = {"first-only": offsets[:1], "not-last": offsets[:-1], "not-first": offsets[1:]}[
            form
        ]
    _write(mistakes, puzzle, word, row, col, offsets)
    if mistakes.get("half-written-word") == "erased" and not accepted:
        puzzle[row][col : col + len(offsets)] = "." * len(offsets)
    if "true-despite-clash" in mistakes:
        return True
    return accepted and (fits or half_written not in ("too-long", "both"))


def _written_though_refused(mistakes: Slips, free: list[bool]) -> list[int]:
    form = mistakes.get("half-written-word") or mistakes.get("true-despite-clash")
    if form == "round-the-clash":
        return [offset for offset, ok in enumerate(free) if ok]
    if form in ("up-to-the-clash", "both", "erased"):
        return list(range(free.index(False) if False in free else 0))
    return list(range(len(free))) if "writes-despite-refusing" in mistakes else []


def _write(
    mistakes: Slips, puzzle: Grid, word: str, row: int, col: int, offsets: list[int]
) -> None:
    if offsets and "wipes-rest-of-row" in mistakes:
        puzzle[row][:] = "." * len(puzzle)
    for offset in offsets:
        down, across = _cell(mistakes, "writing", len(puzzle), row, col, offset)
        letter = _letter(mistakes, "writing", word, col, offset)
        if "inserts-letters" in mistakes:
            puzzle[down].insert(across, letter)
        elif "repeated-letter-found-by-index" in mistakes:
            puzzle[down][col + word.index(letter)] = letter
        else:
            puzzle[down][across] = letter
