"""Which answers are right, which inputs are graded, and how to describe an input."""

from collections.abc import Iterator
from typing import NamedTuple

from display import Grid, reported_cells

DIR_U, DIR_R, DIR_D, DIR_L = 0, 2, 4, 6
Answer = dict[str, int] | None


class Match(NamedTuple):
    """A place in a row or a column, so that one piece of code serves both searches."""

    line: int
    first: int  # where the word's first letter is, along the line
    forward: bool


def lines_of(puzzle: Grid, vertical: bool) -> list[str]:
    return ["".join(letters) for letters in (zip(*puzzle, strict=True) if vertical else puzzle)]


def matches(lines: list[str], word: str) -> list[Match]:
    found = []
    for number, line in enumerate(lines):
        for text, forward in ((word, True), (word[::-1], False)):
            start = line.find(text)
            while start >= 0:
                found.append(Match(number, start if forward else start + len(word) - 1, forward))
                start = line.find(text, start + 1)
    return found


def span(match: Match, word: str) -> tuple[int, int]:
    """The lowest and the highest place that it takes up along its line."""
    low = match.first if match.forward else match.first - len(word) + 1
    return low, low + len(word) - 1


def as_answer(match: Match, vertical: bool) -> dict[str, int]:
    if vertical:
        direction = DIR_D if match.forward else DIR_U
        return {"row": match.first, "column": match.line, "direction": direction}
    direction = DIR_R if match.forward else DIR_L
    return {"row": match.line, "column": match.first, "direction": direction}


def _answers(puzzle: Grid, word: str, vertical: bool, strict: bool = False) -> list[Answer]:
    found = matches(lines_of(puzzle, vertical), word)
    if not found:
        return [None]
    ties = [match for match in found if match.line == found[0].line]
    if strict:
        ties = [match for match in ties if match.forward] or ties
    return [as_answer(match, vertical) for match in ties]


def row_answers(puzzle: Grid, word: str) -> list[Answer]:
    return _answers(puzzle, word, vertical=False)


def column_answers(puzzle: Grid, word: str) -> list[Answer]:
    return _answers(puzzle, word, vertical=True)


def row_answers_strict(puzzle: Grid, word: str) -> list[Answer]:
    return _answers(puzzle, word, vertical=False, strict=True)


def column_answers_strict(puzzle: Grid, word: str) -> list[Answer]:
    return _answers(puzzle, word, vertical=True, strict=True)


def row_cells(puzzle: Grid, word: str) -> list[tuple[int, int]]:
    answer = row_answers(puzzle, word)[0]
    return reported_cells(answer, puzzle, word) if answer else []


def column_cells(puzzle: Grid, word: str) -> list[tuple[int, int]]:
    answer = column_answers(puzzle, word)[0]
    return reported_cells(answer, puzzle, word) if answer else []


def placement_cells(puzzle: Grid, word: str, row: int, col: int) -> list[tuple[int, int]]:
    fits = placement_item(puzzle, word, row, col) not in ("too-long", "clash")
    return [(row, col + offset) for offset in range(len(word))] if fits else []


def _is_square(puzzle: Grid) -> bool:
    return set(map(len, puzzle)) == {len(puzzle)}


def valid_search(puzzle: Grid, word: str) -> bool:
    return _is_square(puzzle) and word.isupper()


def valid_placement(puzzle: Grid, word: str, row: int, col: int) -> bool:
    inside = 0 <= row < len(puzzle) and 0 <= col < len(puzzle)
    return _is_square(puzzle) and inside and word.isalpha() and word.isupper()


def placement_item(puzzle: Grid, word: str, row: int, col: int) -> str:
    cells = puzzle[row][col : col + len(word)]
    if len(cells) < len(word):
        return "too-long"
    if any(cell not in (".", letter) for cell, letter in zip(cells, word, strict=True)):
        return "clash"
    if set(cells) != {"."}:
        return "shares"
    return "edge" if col + len(word) == len(puzzle) else "fits"


def search_item(lines: list[str], word: str) -> str:
    found = matches(lines, word)
    if not found:
        return "absent"
    if found[0].line != found[-1].line:
        return "first-match"
    edges = {0, len(lines) - 1}
    if any(edges & {match.line, *span(match, word)} for match in found):
        return "edges"
    return "forward" if found[0].forward else "backward"


def row_item(puzzle: Grid, word: str) -> str:
    return search_item(lines_of(puzzle, vertical=False), word)


def column_item(puzzle: Grid, word: str) -> str:
    return search_item(lines_of(puzzle, vertical=True), word)


def placement_traits(puzzle: Grid, word: str, row: int, col: int) -> Iterator[str]:
    item = placement_item(puzzle, word, row, col)
    traits = {
        "the word fits": item not in ("too-long", "clash"),
        "the word runs off the grid": item == "too-long",
        "the word meets a different letter": item == "clash",
        "the word shares a letter with the grid": item == "shares",
        "the word ends in the last column": col + len(word) == len(puzzle),
        "the word starts in the first column": col == 0,
        "the word starts after the first column": col > 0,
        "the word is in the last row": row == len(puzzle) - 1,
        "the row and the column differ": row != col,
        "the word has one letter": len(word) == 1,
        "the word repeats a letter": len(set(word)) < len(word),
    }
    return (trait for trait, holds in traits.items() if holds)


def _search_traits(puzzle: Grid, word: str, vertical: bool) -> Iterator[str]:
    found = matches(lines_of(puzzle, vertical), word)
    ties = [match for match in found if match.line == found[0].line]
    line, across = ("column", "row") if vertical else ("row", "column")
    forward, backward = ("downwards", "upwards") if vertical else ("rightwards", "leftwards")
    last = len(puzzle) - 1
    traits = {
        "the word is not in the puzzle": not found,
        "the word is in the puzzle": bool(found),
        f"the word reads {forward}": any(match.forward for match in ties),
        f"the word reads {backward}": any(not match.forward for match in ties),
        f"the word touches the first {across}": any(0 in span(match, word) for match in ties),
        f"the word touches the last {across}": any(last in span(match, word) for match in ties),
        f"the word is in the first {line}": any(match.line == 0 for match in ties),
        f"the word is not in the first {line}": any(match.line > 0 for match in ties),
        f"the word is in the last {line}": any(match.line == last for match in ties),
        f"more than one {line} holds the word": len(ties) < len(found),
        "the word has one letter": len(word) == 1,
        "the word is longer than the grid": len(word) > len(puzzle),
        "the word repeats a letter": len(set(word)) < len(word),
    }
    return (trait for trait, holds in traits.items() if holds)


def row_traits(puzzle: Grid, word: str) -> Iterator[str]:
    return _search_traits(puzzle, word, vertical=False)


def column_traits(puzzle: Grid, word: str) -> Iterator[str]:
    return _search_traits(puzzle, word, vertical=True)
