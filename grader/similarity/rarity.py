"""What sharing a trait is worth: the fewer other people have it, the more."""

from collections import Counter
from collections.abc import Hashable, Iterable
from math import log2
from typing import NamedTuple

from grader.similarity.features import (
    CONSTANT,
    EXPRESSION,
    FLOW,
    ORDER,
    PLACE,
    STATEMENT,
    sort_of,
)

# A statement has many expressions and flows, which tend to match together, so each counts for less.
SIZES = {EXPRESSION: 0.4, CONSTANT: 1.0, STATEMENT: 1.0, PLACE: 1.0, FLOW: 0.4, ORDER: 0.7}
ENOUGH_OTHERS, MANY_OTHERS = 8, 24  # authors, besides the pair


def size_of(features: Iterable[int]) -> float:
    """An ordinary line of code has a size of about 4."""
    return sum(SIZES[sort_of(feature)] for feature in features)


class Census(NamedTuple):
    """How many authors have each trait, in any of their programs."""

    in_class: Counter[Hashable]
    outside_class: Counter[Hashable]
    authors_outside_class: int
    guesses_starter: bool


class Rarity(dict[int, float]):
    """The weight of each feature, for the pairs of one problem.

    Programs from elsewhere can show that a trait is common, but never that it is rare: they may
    answer some other question.
    """

    def __init__(self, census: Census, authors: int, with_outsider: bool) -> None:
        """`authors` counts those in the class who answered. `with_outsider` describes the pairs."""
        self._census, self._authors = census, authors
        self._in_class = 1 if with_outsider else 2  # how many of a pair are
        self.others = max(authors - self._in_class, 0)
        self.most_bits = log2(self.others + 2)
        # More authors make more pairs, and so more chances of a coincidence.
        self.threshold = 11 * self.most_bits + 33

    def others_with(self, trait: Hashable) -> int:
        """How many in the class have it, besides the pair."""
        return min(max(self._census.in_class[trait] - self._in_class, 0), self.others)

    def is_rare(self, trait: Hashable) -> bool:
        return self.bits(trait) >= min(self.most_bits, 3.5)

    def is_odd(self, feature: int) -> bool:
        """Whether it is an expression or a value that hardly anyone else, of many, has written."""
        may_have_it = 1 if self.others >= MANY_OTHERS else 0
        is_telling = sort_of(feature) in (EXPRESSION, CONSTANT) and self.others >= ENOUGH_OTHERS
        return is_telling and self.others_with(feature) <= may_have_it and self.is_rare(feature)

    def bits(self, trait: Hashable) -> float:
        census, others = self._census, self.others_with(trait)
        if census.guesses_starter and 2 * census.in_class[trait] > self._authors:
            return 0.0
        share = (others + 1) / (self.others + 2)
        if outsiders := census.outside_class[trait]:
            others += outsiders - (2 - self._in_class)
            everyone = self.others + census.authors_outside_class + self._in_class
            share = max(share, (others + 1) / everyone)
        return -log2(share)

    def __missing__(self, feature: int) -> float:
        self[feature] = SIZES[sort_of(feature)] * self.bits(feature)
        return self[feature]

    def weigh(self, features: Iterable[int]) -> float:
        return sum(map(self.__getitem__, features))
