"""Joins flagged pairs that have someone in common."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.analysis.similarity.records import Author, Pair


class Circle(NamedTuple):
    """What the page calls a group."""

    authors: list[Author]
    pairs: list[Pair]


def circles(pairs: Sequence[Pair]) -> list[Circle]:
    """In the order of each one's first flagged pair."""
    flagged = [pair for pair in pairs if pair.flagged]
    neighbours = defaultdict(list)
    for pair in flagged:
        neighbours[pair.a.author].append(pair.b.author)
        neighbours[pair.b.author].append(pair.a.author)
    found: list[Circle] = []
    circle_of: dict[Author, Circle] = {}
    for pair in flagged:
        if pair.a.author not in circle_of:
            found.append(circle := Circle([pair.a.author], []))
            circle_of[pair.a.author] = circle
            for author in circle.authors:
                for other in neighbours[author]:
                    if other not in circle_of:
                        circle_of[other] = circle
                        circle.authors.append(other)
        circle_of[pair.a.author].pairs.append(pair)
    return found
