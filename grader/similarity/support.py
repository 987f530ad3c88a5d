"""Evidence other than the code: comments, spelling, unused code, names, typing and answers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from grader.results import Evidence
from grader.similarity.rarity import Census, Rarity
from grader.similarity.records import Support, Work
from grader.similarity.traits import Traits

# What each shared trait is worth. A line of code that nobody else has is worth about 4.
WORD_OF_A_COMMENT, MOST_WORDS = 0.4, 10
NAME, FEWEST_NAMES, MOST_NAMES = 0.5, 3, 8
TYPED_LINE, FEWEST_LINES = 1.0, 4
MISSPELLING = 3.0
UNUSED_STATEMENT = 2.0
WRONG_ANSWERS = 4.0
USUAL_SPELLING = 3  # authors
MOST_WITH_AN_ODD_ANSWER = 3  # authors
_LOOK_LIKE_SLIPS = (
    "exist",
    "exits",
    "quiet",
    "quite",
    "there",
    "three",
    "though",
    "through",
    "whole",
)
_HIDDEN_ANSWER = "----"


class Misspelling(NamedTuple):
    word: str
    usual: str


class SameAnswers(NamedTuple):
    checks: int
    others: int  # how many more students give the rarest of them


def shared_habits(a: Traits, b: Traits, rarity: Rarity, speller: "Speller") -> Iterator[Support]:
    if comments := sorted(
        filter(lambda c: rarity.is_rare(("comment", c)), a.comments & b.comments)
    ):
        comments.sort(key=len, reverse=True)
        words = sum(min(comment.count(" ") + 1, MOST_WORDS) for comment in comments)
        yield Support("comments", WORD_OF_A_COMMENT * words, tuple(comments))
    odd = sorted(word for word in a.words & b.words if rarity.is_rare(("word", word)))
    if typos := [Misspelling(word, usual) for word in odd if (usual := speller.usual(word))]:
        yield Support("misspellings", MISSPELLING * len(typos), tuple(typos))
    if unused := sorted(s for s in a.unused & b.unused if rarity.is_rare(("unused", s))):
        yield Support("unused", UNUSED_STATEMENT * len(unused), tuple(unused))
    names = sorted(name for name in a.names & b.names if rarity.is_rare(("name", name)))
    if len(names) >= FEWEST_NAMES:
        yield Support("names", NAME * min(len(names), MOST_NAMES), tuple(names))
    lines = a.lines & b.lines
    if 2 * len(lines) > min(len(a.lines), len(b.lines)):
        rare = [line for line in lines if rarity.is_rare(("line", line))]
        if len(rare) >= FEWEST_LINES:
            yield Support("typing", TYPED_LINE * len(rare), (len(rare),))


def counted_traits(traits: Traits) -> Iterator[object]:
    """Each trait, in the form in which a Census counts it."""
    yield from traits.code
    for kind, values in zip(("unused", "comment", "name", "word", "line"), traits[1:], strict=True):
        yield from ((kind, value) for value in values)


class Speller:
    """With no dictionary, a misspelling is a rare word that is one typo away from a usual one."""

    def __init__(self, census: Census, given_words: Collection[str]) -> None:
        self._usual = set(given_words) | {
            trait[1]
            for trait, authors in census.in_class.items()
            if authors >= USUAL_SPELLING and isinstance(trait, tuple) and trait[0] == "word"
        }
        self.usual = cache(self._usual_spelling)

    def _usual_spelling(self, word: str) -> str | None:
        if word in self._usual or word in _LOOK_LIKE_SLIPS:
            return None
        return min(self._usual.intersection(_mended(word)), default=None)


def _mended(word: str) -> Iterator[str]:
    """A typo is a swap, a wrong vowel, or a letter left out or put in, away from the start."""
    for place in range(1, len(word) - 1):
        start, letter, rest = word[:place], word[place], word[place + 1 :]
        yield start + rest[0] + letter + rest[1:]
        yield start + rest
        for other in "abcdefghijklmnopqrstuvwxyz":
            yield start + other + letter + rest
            if letter in "aeiou" and other in "aeiou":
                yield start + other + rest


class WrongAnswers:
    """Which students of a class give each wrong answer to one problem."""

    def __init__(self, works: Sequence[Work]) -> None:
        self._students: Counter[int] = Counter()
        for work in works:
            self._students.update(_answers(work.evidence))
        givers = defaultdict(list)
        for place, work in enumerate(works):
            for answer in _answers(work.evidence):
                if self._students[answer] <= MOST_WITH_AN_ODD_ANSWER:
                    givers[answer].append(place)
        # The places in `works` of each two that give an answer that hardly anyone else gives.
        self.odd_pairs = {pair for places in givers.values() for pair in combinations(places, 2)}

    def shared(self, a: Work, b: Work, rarity: Rarity) -> Iterator[Support]:
        """One mistake fails many checks, so their number adds nothing to the weight."""
        if not (a.evidence and b.evidence):
            return
        ours, theirs = _answers(a.evidence), _answers(b.evidence)
        both = ours & theirs
        if not both or 2 * len(both) < len(ours | theirs):
            return
        others = min(map(self._students.__getitem__, both)) - 2
        if 12 * others <= rarity.others:
            weight = WRONG_ANSWERS / (1 + others) ** 0.5
            yield Support("answers", weight, (SameAnswers(len(both), others),))


def _answers(evidence: Sequence[Evidence]) -> set[int]:
    """Each stands for a check and what was answered. A hidden check's answer is not kept."""
    found = set()
    for each in evidence:
        spans = [span.split("-") for span in each["checks"].split()]
        checks = (check for span in spans for check in range(int(span[0]), int(span[-1]) + 1))
        for place, check in enumerate(checks):
            answer = each["answers"][4 * place : 4 * place + 4]
            if answer != _HIDDEN_ANSWER:
                found.add(check << 16 | int(answer, 16))
    return found
