"""Which lines of one program match which of another, for a person to look at."""

from collections import defaultdict
from typing import NamedTuple

from grader.similarity.comparing import Comparison
from grader.similarity.features import features_of
from grader.similarity.normalising.trees import Statement, walk
from grader.similarity.records import Pair, Work
from grader.similarity.traits import comments_in, unused_statements

LONGEST_STEP = 2  # so that a swap or one new statement does not end a part
MOST_RIVALS = 20  # A feature of more statements than this says nothing about which is which.


class Side(NamedTuple):
    """The lines of one program, by number."""

    own: set[int]  # that hold code which the author wrote, and which does something
    parts: dict[int, int]  # that match, with the number of their part
    rare: set[int]  # that match, in code which few others have
    comments: dict[str, int]
    unused: dict[int, int]  # by the statement's shape


def matched(comparison: Comparison, pair: Pair) -> tuple[Side, Side]:
    """A part is a run of statements that stand together in both programs."""
    (ours, a), (theirs, b) = _side(comparison, pair.a), _side(comparison, pair.b)
    rarity = comparison.rarity(pair.problem, pair.b)
    part, previous = 0, (0, 0)
    for one, other in sorted(_partners([f for _, f in ours], [f for _, f in theirs])):
        part += not part or max(one - previous[0], abs(other - previous[1])) > LONGEST_STEP
        previous = one, other
        shared = ours[one][1] & theirs[other][1]
        is_rare = 2 * sum(map(rarity.is_rare, shared)) >= len(shared)
        is_rare = is_rare or any(map(rarity.is_odd, shared))
        for side, statement in ((a, ours[one][0]), (b, theirs[other][0])):
            side.parts.update(dict.fromkeys(statement.lines, part))
            side.rare.update(statement.lines if is_rare else ())
    return a, b


def side_of(comparison: Comparison, work: Work) -> Side:
    """A program that is shown alone."""
    return _side(comparison, work)[1]


def _side(comparison: Comparison, work: Work) -> tuple[list[tuple[Statement, set[int]]], Side]:
    program = comparison.reader.normalised(work.text)
    own = comparison.traits[work].code
    features = features_of(program.body)
    statements = [
        (s, features[s] & own) for s in walk(program.body) if features.get(s, set()) & own
    ]
    lines = {line for statement, _ in statements for line in statement.lines}
    unused = {statement.shape: statement.lines[0] for statement in unused_statements(program)}
    return statements, Side(lines, {}, set(), dict(comments_in(work.text)), unused)


def _partners(ours: list[set[int]], theirs: list[set[int]]) -> list[tuple[int, int]]:
    """Pairs of statements that have at least half of their features in common, the best first."""
    holders = defaultdict(list)
    for place, features in enumerate(theirs):
        for feature in features:
            holders[feature].append(place)
    shares = {}
    for one, features in enumerate(ours):
        rivals = [holders[f] for f in features if len(holders[f]) <= MOST_RIVALS]
        for other in {min(one, len(theirs) - 1)}.union(*rivals):
            share = 2 * len(features & theirs[other]) / (len(features) + len(theirs[other]))
            if share >= 0.5:
                shares[one, other] = share

    def merit(places: tuple[int, int]) -> tuple[float, int, tuple[int, int]]:
        """Of two that match equally well, the one whose neighbours match too."""
        one, other = places
        neighbours = sum(shares.get((one + step, other + step), 0) for step in (-1, 1))
        return shares[places] + neighbours / 4, -abs(one - other), places

    partners: dict[int, int] = {}
    taken = set()
    for one, other in sorted(shares, key=merit, reverse=True):
        if one not in partners and other not in taken:
            partners[one] = other
            taken.add(other)
    return list(partners.items())
