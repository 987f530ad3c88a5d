"""Joins flagged pairs that have someone in common."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.similarity.records import Author, Pair


class LinkedGroup(NamedTuple):
    """What the page calls a group."""

    authors: list[Author]
    pairs: list[Pair]


def linked_groups(pairs: Sequence[Pair]) -> list[LinkedGroup]:
    """In the order of each one's first flagged pair."""
    flagged = [pair for pair in pairs if pair.flagged]
    neighbours = defaultdict(list)
    for pair in flagged:
        neighbours[pair.a.author].append(pair.b.author)
        neighbours[pair.b.author].append(pair.a.author)
    found: list[LinkedGroup] = []
    group_of: dict[Author, LinkedGroup] = {}
    for pair in flagged:
        if pair.a.author not in group_of:
            found.append(group := LinkedGroup([pair.a.author], []))
            group_of[pair.a.author] = group
            for author in group.authors:
                for other in neighbours[author]:
                    if other not in group_of:
                        group_of[other] = group
                        group.authors.append(other)
        group_of[pair.a.author].pairs.append(pair)
    return found
