"""The generated calls: sweeps of tiny two-letter grids, planted words, near misses, large grids."""

from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_uppercase as LETTERS
from typing import Any

from display import Grid
from rules import lines_of, placement_item, search_item

Cases = Iterator[tuple[str, list[Any]]]


def _texts(alphabet: str, *lengths: int) -> list[str]:
    return ["".join(letters) for length in lengths for letters in product(alphabet, repeat=length)]


def _text(rng: Random, alphabet: str, length: int) -> str:
    return "".join(rng.choices(alphabet, k=length))


def _put(line: str, start: int, text: str) -> str:
    return (line[:start] + text + line[start + len(text) :])[: len(line)]


def _altered(rng: Random, word: str) -> str:
    """The word with one letter wrong: most often the first or the last."""
    place = rng.choice([0, len(word) - 1, rng.randrange(len(word))])
    return _put(word, place, rng.choice(LETTERS.replace(word[place], "")))


def placements(rng: Random) -> Cases:
    for rows, word, row, col in (*_swept_placements(rng), *_planted_placements(rng)):
        puzzle = [list(letters) for letters in rows]
        yield placement_item(puzzle, word, row, col), [puzzle, word, row, col]


def _swept_placements(rng: Random) -> Iterator[tuple[list[str], str, int, int]]:
    for size, share in ((1, 1.0), (2, 1.0), (3, 0.35)):
        words = [*_texts("AB", *range(1, size + 1)), "ABAB"[: size + 1], "BBAA"[: size + 1]]
        for line, word, col in product(_texts(".AB", size), words, range(size)):
            for row in range(size) if size < 3 else [rng.randrange(size)]:
                if rng.random() < (share if col + len(word) <= size else share / 2):
                    filler = rng.choice([".", ".AB"])
                    rows = [_text(rng, filler, size) for _ in range(size)]
                    rows[row] = line
                    yield rows, word, row, col


def _planted_placements(rng: Random) -> Iterator[tuple[list[str], str, int, int]]:
    for number in range(600):
        size = rng.randint(10, 15) if number % 30 == 0 else rng.randint(4, 7)
        alphabet = rng.choice(["ABC", LETTERS])
        word = _text(rng, alphabet, rng.randint(1, size))
        room = size - len(word)
        row, col = rng.randrange(size), rng.choice([0, room, rng.randint(0, room)])
        filler = rng.choice([".", "." * len(alphabet) + alphabet])
        rows = [_text(rng, filler, size) for _ in range(size)]
        partly = "".join(rng.choice([".", letter]) for letter in word)
        place = rng.randrange(len(word))
        under = rng.choice(
            [
                *["." * len(word)] * 3,
                *[partly] * 2,
                word,
                _altered(rng, word),
                _put(partly, place, rng.choice(word)),
                _put("." * len(word), place, rng.choice(alphabet)),
                _put(partly, len(word) - 1, rng.choice(alphabet)),
            ]
        )
        rows[row] = _put(rows[row], col, under)
        if number % 7 == 0:
            word += _text(rng, alphabet, room - col + rng.choice([1, 1, 2, size]))
        yield rows, word, row, col

    yield ["." * 24] * 24, _text(rng, LETTERS, 4), 23, 20


def row_searches(rng: Random) -> Cases:
    for lines, word in _searches(rng):
        yield search_item(lines, word), [[list(line) for line in lines], word]


def column_searches(rng: Random) -> Cases:
    for lines, word in _searches(rng):
        puzzle: Grid = [list(letters) for letters in zip(*lines, strict=True)]
        yield search_item(lines, word), [puzzle, word]


def _searches(rng: Random) -> Iterator[tuple[list[str], str]]:
    """Lines, each a row or a column as the caller likes, and a word."""
    for size in (1, 2):
        words = [*_texts("AB", *range(1, size + 1)), "ABA"[: size + 1], "BBA"[: size + 1]]
        for lines, word in product(product(_texts("AB", size), repeat=size), words):
            yield list(lines), word
    # Every line of three or four cells meets every word, among lines that may hold it or not.
    for size, lengths, repeats in ((3, (2, 3), 3), (4, (3,), 1)):
        for line, word in product(_texts("AB", size) * repeats, _texts("AB", *lengths)):
            filler = rng.choice(["A", "B", "AB"])
            others = [_text(rng, filler, size) for _ in range(size)]
            others[rng.randrange(size)] = line
            yield others, word
    for number in range(600):
        size = rng.randint(10, 20) if number % 25 == 0 else rng.randint(4, 7)
        plant = (_inside, _inside, _at_an_edge, _twice, _near_miss, _after_a_false_start)[
            number % 6
        ]
        grid = [_text(rng, LETTERS, size) for _ in range(size)]
        word = plant(rng, grid)
        yield ([line[::-1] for line in grid] if rng.random() < 0.5 else grid), word

    grid = [_text(rng, LETTERS, 24) for _ in range(24)]
    yield grid, grid[-1][-5:]
    yield grid, grid[-2][::-1]


def _word(rng: Random, shortest: int, longest: int) -> str:
    return _text(rng, rng.choice(["ABC", LETTERS, LETTERS]), rng.randint(shortest, longest))


def _inside(rng: Random, lines: list[str]) -> str:
    size = len(lines)
    word, number = _word(rng, rng.choice([1, 2, 2]), size - 2), rng.randint(1, size - 2)
    lines[number] = _put(lines[number], rng.randint(1, size - len(word) - 1), word)
    return word


def _at_an_edge(rng: Random, lines: list[str]) -> str:
    size = len(lines)
    word, number = _word(rng, 2, size), rng.choice([0, size - 1, rng.randrange(size)])
    lines[number] = _put(lines[number], rng.choice([0, size - len(word)]), word)
    return word


def _twice(rng: Random, lines: list[str]) -> str:
    size = len(lines)
    word = _word(rng, 2, size - 1)
    for number in rng.sample(range(size), rng.choice([2, 2, 3])):
        text = rng.choice([word, word[::-1]])
        lines[number] = _put(lines[number], rng.randint(0, size - len(word)), text)
    return word


def _after_a_false_start(rng: Random, lines: list[str]) -> str:
    size = len(lines)
    stem = _text(rng, "AB", rng.randint(1, (size - 1) // 2))
    repeats = 2 if 3 * len(stem) < size else 1
    word = stem * repeats + "C"
    number = rng.randrange(size)
    text = rng.choice([stem + word, word[::-1][1:] + word, stem[0] + "X" + word])[-size:]
    lines[number] = _put(lines[number], rng.randint(0, size - len(text)), text)
    if rng.random() < 0.5:
        earlier = rng.randrange(size)
        lines[earlier] = lines[earlier] if earlier == number else _put(lines[earlier], 1, stem)
    return word


def _near_miss(rng: Random, lines: list[str]) -> str:
    size = len(lines)
    word, number = _word(rng, 3, size - 1), rng.randrange(size - 1)
    cut = rng.randint(1, len(word) - 1)
    kind = rng.choice(["letter", "letter", "gap", "order", "wrap", "next line", "across", "long"])
    if kind == "long":
        return lines[number] + rng.choice([lines[number][0], lines[number + 1][0]])
    if kind == "across":
        return rng.choice(lines_of([list(line) for line in lines], vertical=True))[: len(word)]
    if kind in ("wrap", "next line"):
        lines[number] = _put(lines[number], size - cut, word[:cut])
        number += kind == "next line"
        lines[number] = _put(lines[number], 0, word[cut:])
        return word
    text = {
        "letter": _altered(rng, word),
        "gap": word[:cut] + rng.choice(LETTERS) + word[cut:],
        "order": word[cut:] + word[:cut],
    }[kind]
    lines[number] = _put(lines[number], rng.randint(0, size - len(text)), text)
    return word
