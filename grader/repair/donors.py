"""Chooses the right programs from which a wrong one is likeliest to be repaired."""

from collections.abc import Iterable
from heapq import nsmallest
from itertools import pairwise
from zlib import crc32

from grader.repair.borrowing import TokenizedProgram, shape_of, tokens_of

MOST_KEPT = 400  # so that the time grows in line with the class
MOST_CHOSEN = 8
FARTHEST = 0.8  # A search among programs that share less than a fifth seldom finds anything.


def _features(text: str) -> frozenset[int]:
    """Its lines and their beginnings, whatever the names of the variables."""
    shapes = [shape_of(tokens) for tokens in map(tokens_of, text.split("\n")) if tokens]
    starts = [shape[:8] for shape in shapes]
    parts = (*shapes, *map("\n".join, pairwise(starts)))
    return frozenset(crc32(part.encode("utf-8", "replace")) for part in parts)


def _distance(one: frozenset[int], other: frozenset[int]) -> float:
    return len(one ^ other) / max(1, len(one | other))


def are_akin(one: TokenizedProgram, other: TokenizedProgram) -> bool:
    texts = ("\n".join(line.code for line in each.lines) for each in (one, other))
    return _distance(*map(_features, texts)) <= FARTHEST


class Donors:
    def __init__(self, texts: Iterable[str]) -> None:
        distinct = {_features(text): text for text in sorted(set(texts), reverse=True)}
        self._kept = nsmallest(
            MOST_KEPT, distinct.items(), key=lambda each: (sum(each[0]) % 9973, each[1])
        )

    def nearest(self, text: str) -> tuple[str, ...]:
        own = _features(text)
        chosen = nsmallest(MOST_CHOSEN, self._kept, key=lambda each: _distance(own, each[0]))
        return tuple(text for _, text in chosen)
