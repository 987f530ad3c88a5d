"""Makes a failing input smaller, until nothing one step smaller fails in the same way."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

from grader.cases import Check
from grader.explain.inquiry import Inquiry
from grader.judge.verdicts import Verdict
from grader.suite.records import GridShape
from grader.values import pack

MOST_ROUNDS = 40
MOST_CANDIDATES = 400
FIRST_TRY = 40
Args = list[Any]


def _leaves(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in _leaves(item)]
    return list(value) if isinstance(value, str) else [value]


def _renamed(value: Any, names: dict[int, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    return value.translate(names) if isinstance(value, str) else value


def _without(items: Any, index: int) -> Any:
    return items[:index] + items[index + 1 :]


def _smaller_grids(grid: list[list[Any]], square: bool) -> Iterator[list[list[Any]]]:
    height, width = len(grid), len(grid[0])
    if square:
        every = product(range(height), range(width))
        corners = product((0, height - 1), (0, width - 1))
        cuts: list[Any] = list(every if height <= 6 else chain(corners, enumerate(range(width))))
    else:
        cuts = [(row, width) for row in range(height)] + [(height, c) for c in range(width)]
        cuts += product((0, height - 1), (0, width - 1))
    for row, column in cuts:
        smaller = [_without(line, column) for line in _without(grid, row)]
        if smaller and smaller[0]:
            yield smaller


def _smaller_values(value: Any) -> Iterator[Any]:
    if type(value) is int and value:
        yield from dict.fromkeys((value - (1 if value > 0 else -1), int(value / 2), 0))
    elif type(value) is float and value != int(value):
        yield float(int(value))
    elif isinstance(value, str | list | tuple):
        yield from (_without(value, index) for index in range(len(value)))
        if len(value) > 2:
            yield from (value[2:], value[:-2], value[1:-1])
        for index, item in enumerate(value if isinstance(value, list) else ()):
            yield from ([*value[:index], x, *value[index + 1 :]] for x in _smaller_values(item))


class Shrinker:
    def __init__(self, calls: Sequence[Check], grid: GridShape | None) -> None:
        """The letters that the smallest generated inputs use most count as the simplest."""
        self.grid = grid
        leaves = Counter(x for call in calls[:60] for x in _leaves(call.args) if type(x) is str)
        self.letters = sorted(leaves, key=lambda letter: (letter.isalnum(), letter))[:3]

    def cost(self, args: Args) -> tuple[int, int, float, int]:
        leaves = _leaves(args)
        letters = [leaf for leaf in leaves if type(leaf) is str]
        numbers = sum(abs(leaf) for leaf in leaves if type(leaf) in (int, float))
        return (
            len(pack(args)),
            len(set(filter(str.isalnum, letters))),
            numbers,
            sum(map(ord, letters)),
        )

    def smaller(self, args: Args) -> Iterator[Args]:
        position = self.grid.argument if self.grid else -1
        choices = [
            list(
                _smaller_grids(arg, self.grid.square)
                if self.grid and n == position
                else _smaller_values(arg)
            )
            for n, arg in enumerate(args)
        ]
        for n, options in enumerate(choices):
            yield from ([*args[:n], option, *args[n + 1 :]] for option in options)
        yield from self._simpler_letters(args, position)
        if position >= 0:
            grid = args[position]
            choices[position].append(grid[1:] + grid[:1])  # lets a row's index come down
        # A grid often cannot lose a column unless the word loses a letter with it.
        together = product(*([arg, *options] for arg, options in zip(args, choices, strict=True)))
        yield from map(list, together)

    def _simpler_letters(self, args: Args, position: int) -> Iterator[Args]:
        used = list(dict.fromkeys(leaf for leaf in _leaves(args[::-1]) if type(leaf) is str))
        alphabetic = [letter for letter in used if letter.isalpha()]
        first = next((letter for letter in self.letters if letter.isalpha()), None)
        if first and len(alphabetic) <= 26:
            in_order = {ord(old): chr(ord(first) + n) for n, old in enumerate(alphabetic)}
            yield _renamed(args, in_order)
        for old, new in product(used[:12], dict.fromkeys([*self.letters, *used[:3]])):
            yield _renamed(args, {ord(old): new})
        if position >= 0:
            kept = set(_leaves(_without(args, position)))
            for new in dict.fromkeys([*self.letters, *used[-1:]]):
                yield _renamed(args, {ord(old): new for old in used if old not in kept})
            grid = args[position]
            for row, column in product(range(len(grid)), range(len(grid[0]))):
                for new in self.letters[:2]:
                    changed = [list(line) for line in grid]
                    changed[row][column] = new
                    yield [*args[:position], changed, *args[position + 1 :]]


def shrink(inquiry: Inquiry, start: Verdict, fails_alike: Callable[[Verdict], bool]) -> Verdict:
    if not inquiry.guide.can_solve or start.call is None:
        return start
    shrinker = Shrinker(inquiry.generated_calls, inquiry.problem.grid)
    best, args = start, start.call.args
    tried = set()
    for _ in range(MOST_ROUNDS):
        limit = shrinker.cost(args)
        candidates = {pack(a): a for a in islice(shrinker.smaller(args), MOST_CANDIDATES)}
        ranked = sorted(
            (shrinker.cost(a), packed) for packed, a in candidates.items() if packed not in tried
        )
        ordered = [candidates[packed] for cost, packed in ranked if cost < limit]
        found = None
        for batch in (ordered[:FIRST_TRY], ordered[FIRST_TRY:]):
            for verdict in inquiry.ask(inquiry.guide.solve(inquiry.session.runner, batch)):
                if fails_alike(verdict):
                    found = verdict
                    break
                if verdict.call and verdict.observation.stop != "unrun":
                    tried.add(verdict.call.packed)
            if found:
                break
        if found is None or found.call is None:
            break
        best, args = found, found.call.args
    return best
