"""Weighs the pairs of a class, and decides which to flag."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader.similarity.index import candidates
from grader.similarity.rarity import Census, Rarity, size_of
from grader.similarity.records import (
    Author,
    CommonAnswer,
    Material,
    Pair,
    Skipped,
    Support,
    Work,
)
from grader.similarity.support import (
    Speller,
    WrongAnswers,
    counted_traits,
    shared_habits,
)
from grader.similarity.traits import NotComparableError, Reader, Traits, merged

LIKENESS_POWER = 3  # Two long programs that use one textbook method are half alike, and innocent.
LONG_ENOUGH = 30  # the size of about eight lines
# These three are shares of the weight at which a pair is flagged.
WORTH_A_LOOK = 0.15  # below it, nothing but the code is looked at
MOST_SUPPORT = 0.6  # so that nothing but the code can never flag a pair
ANOTHER_PROBLEM = 0.55  # what a match in another problem must weigh, to count
FEWEST_FOR_COMMON = 3
_DEFINED = re.compile(r"^def +(\w+)", re.MULTILINE)


class _Match(NamedTuple):
    """Two programs, compared by their code alone."""

    problem: str
    a: Work
    b: Work
    likeness: float
    length: float  # 1 if what they share is long enough to tell, and otherwise less
    weight: float  # as a share of what it takes to be flagged
    has_odd_answer: bool


class Comparison:
    """`pairs` has the most alike first."""

    def __init__(self, material: Material) -> None:
        self.material = material
        self.reader = Reader(material.given, _usual_functions(material.works))
        self.skipped = list(material.unread)
        self.traits = self._read()
        census = self._census()
        self.in_class = {
            problem: [w for w in self.traits if w.problem == problem and not w.author.origin]
            for problem in material.titles
        }
        self._rarities = {
            (problem, outside): Rarity(census, len(works), outside)
            for problem, works in self.in_class.items()
            for outside in (False, True)
        }
        self._speller = Speller(census, self.reader.of_given.words)
        self._answers = {problem: WrongAnswers(works) for problem, works in self.in_class.items()}
        by_authors: defaultdict[frozenset[Author], list[_Match]] = defaultdict(list)
        for problem in material.titles:
            for match in self._matches(problem):
                by_authors[frozenset((match.a.author, match.b.author))].append(match)
        pairs = [pair for matches in by_authors.values() for pair in self._pairs(matches)]
        self.pairs = sorted(pairs, key=lambda pair: -pair.score)

    def rarity(self, problem: str, partner: Work) -> Rarity:
        return self._rarities[problem, partner.author.origin is not None]

    def outsiders(self, problem: str) -> list[Work]:
        """The programs from other folders that may answer this problem."""
        titles = self.material.titles
        return [
            work
            for work in self.traits
            if work.author.origin and (work.problem == problem or work.problem not in titles)
        ]

    def odd_mistakes(self) -> list[Pair]:
        """The pairs that share an odd wrong answer, and are not flagged."""
        return [pair for pair in self.pairs if pair.has_odd_answer and not pair.flagged]

    def common_answers(self) -> list[CommonAnswer]:
        flagged = {work for pair in self.pairs if pair.flagged for work in (pair.a, pair.b)}
        found = []
        for problem, works in self.in_class.items():
            same: defaultdict[frozenset[int], list[Work]] = defaultdict(list)
            for work in works:
                if work not in flagged:
                    same[self.traits[work].code].append(work)
            found += [
                CommonAnswer(problem, w) for w in same.values() if len(w) >= FEWEST_FOR_COMMON
            ]
        return sorted(found, key=lambda answer: -len(answer.works))

    def _read(self) -> dict[Work, Traits]:
        """The programs that hold any code of their author's."""
        known: dict[str, Traits] = {}
        for work in self.material.works:
            try:
                if work.text not in known:
                    known[work.text] = self.reader.traits(work.text)
            except NotComparableError as error:
                self.skipped.append(Skipped(work, str(error), is_past_a_limit=True))
                continue
            if not (known[work.text].code or work.author.origin):
                self.skipped.append(Skipped(work, "it holds no code but the starter's"))
        read = ((work, known.get(work.text)) for work in self.material.works)
        return {work: traits for work, traits in read if traits and traits.code}

    def _census(self) -> Census:
        by_author: defaultdict[Author, list[Traits]] = defaultdict(list)
        for work, traits in self.traits.items():
            by_author[work.author].append(traits)
        outsiders = sum(author.origin is not None for author in by_author)
        census = Census(Counter(), Counter(), outsiders, not self.material.has_starters)
        for author, all_traits in by_author.items():
            counts = census.outside_class if author.origin else census.in_class
            counts.update(counted_traits(merged(all_traits)))
        return census

    def _matches(self, problem: str) -> Iterator[_Match]:
        """Each program's closest match, and any other that might come to something."""
        works = self.in_class[problem] + self.outsiders(problem)
        programs = [self.traits[work].code for work in works]
        totals: dict[tuple[int, bool], float] = {}
        matches = []
        answers = self._answers[problem]
        for places in sorted(
            {*candidates(programs, len(self.in_class[problem])), *answers.odd_pairs}
        ):
            a, b = (works[place] for place in places)
            rarity, outside = self.rarity(problem, b), b.author.origin is not None
            shared = programs[places[0]] & programs[places[1]]
            is_odd = places in answers.odd_pairs and any(answers.shared(a, b, rarity))
            if not (bits := rarity.weigh(shared)) and not is_odd:
                continue
            for place in places:
                if (place, outside) not in totals:
                    totals[place, outside] = rarity.weigh(programs[place])
            smaller, larger = sorted(totals[place, outside] for place in places)
            # Nearer to the smaller, so that adding code to a copy hides little.
            likeness = min(bits / (smaller**0.7 * larger**0.3), 1) if bits else 0.0
            length = min(size_of(shared) / LONG_ENOUGH, 1)
            weight = bits * likeness**LIKENESS_POWER * length**2 / rarity.threshold
            matches.append(_Match(problem, a, b, likeness, length, weight, is_odd))
        seen: set[Work] = set()
        for match in sorted(matches, key=lambda match: -match.weight):
            if (
                match.weight >= WORTH_A_LOOK
                or match.has_odd_answer
                or not {match.a, match.b} <= seen
            ):
                seen |= {match.a, match.b}
                yield match

    def _pairs(self, matches: list[_Match]) -> Iterator[Pair]:
        """From the matches of two authors. Files that answer several problems are one match."""
        distinct: dict[frozenset[str], _Match] = {}
        for match in sorted(matches, key=lambda match: -match.weight):
            distinct.setdefault(frozenset((match.a.text, match.b.text)), match)
        for match in distinct.values():
            support = self._support(match, list(distinct.values()))
            added = min(sum(each.weight for each in support), MOST_SUPPORT)
            weight = match.weight + added * match.likeness * match.length
            problem, a, b, likeness, length, _, has_odd_answer = match
            has_odd_code = any(map(self.rarity(problem, b).is_odd, self._shared(match)))
            if has_odd_answer and has_odd_code and weight < 1:
                # It lifts a pair, and never flags one: honest students who follow one lecture do
                # now and then write the same ten lines, with a mistake that no one else makes.
                weight += (1 - weight) * likeness / 2
            score = weight**2 / (weight**2 + 1)
            facts = likeness, length < 1, tuple(support), has_odd_answer, has_odd_code
            yield Pair(problem, a, b, score, weight >= 1, *facts)

    def _support(self, match: _Match, matches: list[_Match]) -> list[Support]:
        """Each weighs a share of what it takes to be flagged."""
        if match.weight < WORTH_A_LOOK and not match.has_odd_answer:
            return []
        a, b, rarity = match.a, match.b, self.rarity(match.problem, match.b)
        found = [
            *self._answers[match.problem].shared(a, b, rarity),
            *shared_habits(self.traits[a], self.traits[b], rarity, self._speller),
        ]
        scale = rarity.most_bits / rarity.threshold
        found = [each._replace(weight=each.weight * scale) for each in found]
        # Two students who each reuse their own code in the next problem have shown nothing new.
        counted = self._shared(match)
        problems, total = [], 0.0
        for other in matches:
            rarity, shared = self.rarity(other.problem, other.b), self._shared(other)
            weight = other.weight * rarity.weigh(shared - counted) / (rarity.weigh(shared) or 1)
            if other.problem != match.problem and weight >= ANOTHER_PROBLEM:
                problems.append(other.problem)
                counted |= shared
                total += weight / 2
        return found + [Support("problems", total, tuple(sorted(problems)))] * bool(problems)

    def _shared(self, match: _Match) -> frozenset[int]:
        return self.traits[match.a].code & self.traits[match.b].code


def _usual_functions(works: list[Work]) -> frozenset[str]:
    """Those that most answers to a problem define. They were asked for, so none is unused."""
    in_class = [work for work in works if not work.author.origin]
    answers = Counter(work.problem for work in in_class)
    defined = Counter((w.problem, name) for w in in_class for name in set(_DEFINED.findall(w.text)))
    return frozenset(name for (p, name), count in defined.items() if 2 * count > answers[p])
