"""Pairs things up where their order does not count."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")
_MOST_SWAPS = 100


def unpaired(
    expected: Sequence[T], actual: Sequence[U], match: Callable[[U, T], bool]
) -> tuple[list[T], list[U]]:
    """The first expected one that finds no partner, and the actual ones that have none."""
    partner: dict[int, int] = {}  # for an actual one's place, the expected one's

    def pair(wanted: int, tried: set[int]) -> bool:
        free = (n for n in range(len(actual)) if n not in partner)
        place = next((n for n in free if match(actual[n], expected[wanted])), None)
        for n in list(partner) if place is None and len(tried) < _MOST_SWAPS else ():
            if n not in tried and match(actual[n], expected[wanted]):
                tried.add(n)
                if pair(partner[n], tried):
                    place = n
                    break
        if place is not None:
            partner[place] = wanted
        return place is not None

    missing = next(([each] for n, each in enumerate(expected) if not pair(n, set())), [])
    rest = (each for n, each in enumerate(actual) if n not in partner)
    return missing, [
        each for each in rest if not (missing and any(match(each, e) for e in expected))
    ]
