"""Picks the pairs that are worth comparing, in a time that grows in line with the class."""

from collections import Counter, defaultdict
from collections.abc import Sequence

RARE = 5  # programs
MOST_VISITS = 3000  # for each program
MOST_PARTNERS = 8


def candidates(programs: Sequence[frozenset[int]], in_class: int) -> list[tuple[int, int]]:
    """Pairs of places in `programs`, of which the first `in_class` are the class's own.

    Each is paired with those that share most of its rare features, and with those that share most
    of as many features as there is time for, the rarest first.
    """
    holders: defaultdict[int, list[int]] = defaultdict(list)
    for place, features in enumerate(programs):
        for feature in features:
            holders[feature].append(place)
    pairs = set()
    for place, features in enumerate(programs[:in_class]):
        lists = sorted((holders[feature] for feature in sorted(features)), key=len)
        shared: Counter[int] = Counter()
        visits = 0
        for stage in ([h for h in lists if len(h) <= RARE], [h for h in lists if len(h) > RARE]):
            for others in stage:
                if visits >= MOST_VISITS:
                    break
                shared.update(others[:MOST_VISITS])
                visits += len(others) * (len(others) > RARE)
            del shared[place]
            for other, _ in shared.most_common(MOST_PARTNERS):
                pairs.add((min(place, other), max(place, other)))
    return sorted(pairs)
