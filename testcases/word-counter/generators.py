"""The generated calls: tiny grids swept whole, and a word on every line of wide and tall ones."""

from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_lowercase as LETTERS
from typing import Any

from rules import DIRECTIONS, Grid, Step, item

Inputs = Iterator[tuple[Grid, str]]
SHORT_WORDS = ["aa", "ab", "aaa", "aab", "aba", "abb"]  # the rest only swap a and b


def matrices(rng: Random) -> Iterator[tuple[str, list[Any]]]:
    for family in (_swept, _on_every_line, _many_times, _near_misses, _large):
        for matrix, word in family(rng):
            yield item(matrix, word), [matrix, word]


def _filled(rng: Random, height: int, width: int, alphabet: str = LETTERS) -> Grid:
    return [rng.choices(alphabet, k=width) for _ in range(height)]


def _write(matrix: Grid, row: int, column: int, step: Step, text: str) -> None:
    """Letters that leave the grid come back in on the other side."""
    for n, letter in enumerate(text):
        matrix[(row + step[0] * n) % len(matrix)][(column + step[1] * n) % len(matrix[0])] = letter


def _starts(height: int, width: int, step: Step, length: int) -> list[tuple[int, int]]:
    return [
        (row, column)
        for row, column in product(range(height), range(width))
        if 0 <= row + step[0] * (length - 1) < height
        and 0 <= column + step[1] * (length - 1) < width
    ]


def _swept(rng: Random) -> Inputs:
    shares = {1: 1.0, 2: 1.0, 3: 1.0, 4: 1.0, 5: 0.3, 6: 0.25, 9: 0.04}
    shapes = [(1, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
    shapes += [shape for n in range(2, 6) for shape in ((1, n), (n, 1))]
    for height, width in shapes:
        for letters, word in product(product("ab", repeat=height * width), SHORT_WORDS):
            if len(word) <= max(height, width) + 1 and rng.random() < shares[height * width]:
                yield [list(letters[r * width : (r + 1) * width]) for r in range(height)], word


def _on_every_line(rng: Random) -> Inputs:
    for height, width, length in ((4, 4, 3), (3, 6, 2), (6, 3, 2), (4, 7, 3), (7, 4, 3), (5, 5, 4)):
        for step in DIRECTIONS:
            starts = _starts(height, width, step, length)
            for row, column in starts if all(step) else rng.sample(starts, 5):
                word = "".join(rng.sample(LETTERS, length))
                matrix = _filled(rng, height, width)
                _write(matrix, row, column, step, word)
                yield matrix, word


def _many_times(rng: Random) -> Inputs:
    for number in range(260):
        height = rng.randint(8, 12) if number % 26 == 0 else rng.randint(3, 7)
        width = rng.choice([height, rng.randint(1, 9)])
        a, b, c = rng.sample(LETTERS, 3)
        word = rng.choice(
            [
                a + b + c,
                a + b,
                a + b + a,
                a + b + b + a,
                a + b + c + a,
                a + b + a + b,
                a + a + b,
                a + b + c + b + a,
            ]
        )
        overlapping = [word + word[1:], word + word[-2:], word + word[::-1][1:]]
        matrix = _filled(rng, height, width, rng.choice([LETTERS, LETTERS, a + b + c]))
        for _ in range(rng.randint(1, 4)):
            text = rng.choice([word, word, word, word + word, a + word, *overlapping])
            step = rng.choice(DIRECTIONS)
            if starts := _starts(height, width, step, len(text)):
                _write(matrix, *rng.choice(starts), step, text)
        yield matrix, word


def _large(rng: Random) -> Inputs:
    """Long words, words that are nearly palindromes, and indexes of two digits."""
    for number in range(48):
        height, width = rng.randint(11, 14), rng.randint(11, 14)
        half = "".join(rng.choices(LETTERS, k=rng.randint(3, 5)))
        word = rng.choice(
            [
                half + half[::-1],
                half + "x" + half[::-1],
                half + "xy" + half[::-1],
                half + half,
                half + half[1:] + half[0],
                half + "x" + half[1:] + "y",
            ]
        )[:11]
        matrix = _filled(rng, height, width)
        step = DIRECTIONS[number % 8]
        starts = _starts(height, width, step, len(word))
        _write(matrix, *rng.choice([starts[-1], rng.choice(starts)]), step, word)
        yield matrix, word
    for height, width in ((13, 13), (12, 14), (2, 23), (23, 2)):
        yield _filled(rng, height, width, "ab"), "ab"
        yield _filled(rng, height, width, "a"), "aaa"
        yield _filled(rng, height, width, "abc"), "abc"


def _near_misses(rng: Random) -> Inputs:
    for _ in range(160):
        height, width = rng.randint(2, 6), rng.randint(2, 6)
        word = "".join(rng.sample(LETTERS, rng.randint(2, 5)))
        wrong = rng.randrange(len(word))
        text = rng.choice([word, word, word[:-1], word[:wrong] + "x" + word[wrong + 1 :]])
        matrix = _filled(rng, height, width)
        _write(matrix, rng.randrange(height), rng.randrange(width), rng.choice(DIRECTIONS), text)
        if rng.random() < 0.2:  # from the end of one row into the start of the next
            word = "".join(matrix[0][-2:] + matrix[1][:1])
        yield matrix, word
