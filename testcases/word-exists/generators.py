"""The generated calls: tiny boards swept whole, winding paths, traps, and near misses."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random
from string import ascii_uppercase as LETTERS
from typing import Any

from rules import STEPS, Cell, Grid, beginnings, beside, holding, item

Inputs = Iterator[tuple[Grid, str]]
# No input makes a plain search visit more paths than this, in whatever order it looks.
MOST_PATHS = 250


def boards(rng: Random) -> Iterator[tuple[str, list[Any]]]:
    for family in (_swept, _winding, _traps, _near_misses, _large):
        for board, word in family(rng):
            if not list(islice(beginnings(board, word), MOST_PATHS, MOST_PATHS + 1)):
                yield item(board, word), [board, word]


def _filled(rng: Random, height: int, width: int, alphabet: str) -> Grid:
    return [rng.choices(alphabet, k=width) for _ in range(height)]


def _walk(rng: Random, board: Grid, length: int, steps: list[Cell] = STEPS) -> list[Cell]:
    """The longest of a few random walks, none of which crosses itself."""
    best: list[Cell] = []
    for _ in range(12):
        path = [(rng.randrange(len(board)), rng.randrange(len(board[0])))]
        while len(path) < length:
            free = [cell for cell in beside(board, path[-1], steps) if cell not in path]
            if not free:
                break
            path.append(rng.choice(free))
        best = max(best, path, key=len)
        if len(best) == length:
            break
    return best


def _spelt(board: Grid, path: list[Cell]) -> str:
    return "".join(board[row][column] for row, column in path)


def _swept(rng: Random) -> Inputs:
    shares = {(1, 1): 1, (1, 2): 1, (2, 1): 1, (1, 3): 1, (3, 1): 1, (2, 2): 1}
    for (height, width), share in (
        shares | {(1, 4): 0.2, (4, 1): 0.2, (2, 3): 0.03, (3, 2): 0.03}
    ).items():
        size = height * width
        lengths = range(size + 1 if size < 4 else size)
        # A word that starts with B is one that starts with A, on the board with the two swapped.
        words = ["A" + "".join(rest) for n in lengths for rest in product("AB", repeat=n)]
        for letters, word in product(product("AB", repeat=size), words):
            if rng.random() < share:
                yield [list(letters[r * width : (r + 1) * width]) for r in range(height)], word


def _winding(rng: Random) -> Inputs:
    for _ in range(220):
        board = _filled(rng, rng.randint(1, 6), rng.randint(1, 6), rng.choice(["ABC", LETTERS]))
        yield board, _spelt(board, _walk(rng, board, rng.randint(1, 6)))
    for height, width in [
        (2, 3),
        (3, 2),
        (3, 3),
        (2, 5),
        (5, 2),
        (3, 4),
        (4, 3),
        (1, 6),
        (6, 1),
    ] * 8:
        board = _filled(rng, height, width, rng.choice(["AB", "ABC", LETTERS]))
        word = _spelt(board, _walk(rng, board, height * width))
        yield board, word + (word[-2] if rng.random() < 0.2 else "")


def _fools_a_careless_search(rng: Random, board: Grid, word: str) -> bool:
    """Whether a search that never frees a cell, looking in some order, misses the word."""
    steps = rng.sample(STEPS, 4)

    def follow(cell: Cell, rest: str, marked: set[Cell]) -> bool:
        marked.add(cell)
        return not rest or any(
            (r, c) not in marked and board[r][c] == rest[0] and follow((r, c), rest[1:], marked)
            for r, c in beside(board, cell, steps)
        )

    return not any(follow(start, word[1:], set()) for start in holding(board, word[0]))


def _traps(rng: Random) -> Inputs:
    """Each trap is turned and mirrored, to catch a search whichever way it looks first."""
    traps = 0
    while traps < 50:
        height, width = rng.choice([(2, 3), (2, 3), (2, 4), (3, 3), (3, 4)])
        board = _filled(rng, height, width, rng.choice(["AB", "AAB", "AABC", "AAAB"]))
        word = _spelt(board, _walk(rng, board, rng.randint(4, min(9, height * width))))
        if _fools_a_careless_search(rng, board, word):
            traps += 1
            for _ in range(4):
                board = [list(row) for row in zip(*board[::-1], strict=True)]
                yield board, word
                yield board[::-1], word


def _large(rng: Random) -> Inputs:
    """Long paths, wide loops and large boards, with few enough paths to try every one of them."""
    for height, width, length in ((1, 30, 24), (2, 11, 12), (3, 3, 8), (3, 4, 10), (4, 4, 12)):
        board = _filled(rng, height, width, LETTERS)
        ring = [(0, c) for c in range(width - 1, -1, -1)] + [(r, 0) for r in range(1, height)]
        ring += [(height - 1, c) for c in range(1, width)]
        ring += [(r, width - 1) for r in range(height - 2, 0, -1)]
        word = _spelt(board, ring[:length])
        for turned in (board, [list(column) for column in zip(*board, strict=True)]):
            yield turned, word
            yield turned, word + word[0]
    for size in (11, 16):
        board = _filled(rng, size, size, LETTERS)
        yield board, _spelt(board, [(-2, -1), (-1, -1), (-1, -2)])


def _near_misses(rng: Random) -> Inputs:
    for number in range(300):
        board = _filled(rng, rng.randint(2, 5), rng.randint(2, 5), rng.choice(["ABCD", LETTERS]))
        path = _walk(rng, board, rng.randint(2, 6))
        word, kind = _spelt(board, path), number % 6
        if kind == 0:  # steps back onto a cell of the path
            word += _spelt(board, [rng.choice([c for c in beside(board, path[-1]) if c in path])])
        elif kind == 1:  # goes round a square, and ends where it began
            row, column = rng.randrange(len(board) - 1), rng.randrange(len(board[0]) - 1)
            ring = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)]
            start = rng.randrange(4)
            word = _spelt(board, (ring * 2)[start : start + 5][:: rng.choice([1, -1])])
        elif kind == 2:
            word = _spelt(board, _walk(rng, board, 4, [*STEPS, *product((1, -1), (1, -1))]))
        elif kind == 3:  # leaves by one edge and comes back by the other
            line = rng.choice([rng.choice(board), rng.choice(list(zip(*board, strict=True)))])
            word = "".join([line[1], line[0], line[-1]][:: rng.choice([1, -1])])
        elif kind == 4:
            wrong = rng.choice([0, len(word) - 1, rng.randrange(len(word))])
            word = word[:wrong] + rng.choice(LETTERS) + word[wrong + 1 :]
        else:  # branches off from earlier in the path
            word += _spelt(board, [rng.choice(beside(board, rng.choice(path)))])
        yield board, word
