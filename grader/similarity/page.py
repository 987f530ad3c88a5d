"""The instructor's page of programs that are alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from grader.report.listing import MAX_LINES, highlighted
from grader.report.masking import ClassNames, Mask
from grader.report.plain import source_lines
from grader.report.templating import environment
from grader.similarity.comparing import Comparison
from grader.similarity.groups import LinkedGroup, linked_groups
from grader.similarity.matching import Side, matched, side_of
from grader.similarity.reasons import reasons, verdict
from grader.similarity.records import Author, Pair, Support, Work

MOST_PAIRS = 150  # flagged pairs that are shown, though every group shows at least its first
MOST_ODD = 30
MOST_UNFLAGGED = 10
LEAST_SHOWN = 0.01  # A lower score would read 0.00.
MOST_COMMON = 10
CONTEXT_LINES = 3
BINS = 20


class ComparedLine(NamedTuple):
    hidden_before: int  # how many lines are left out just above it
    label: str = ""  # empty for the end of the file
    html: Markup = Markup()
    masked: Markup = Markup()  # as it is shown while names are hidden
    part: int | None = None
    opens_part: bool = False
    is_rare: bool = False
    note: str = ""


class Standing(NamedTuple):
    rank: int
    pairs: int
    bins: list[int]  # how many students' closest match has each score
    own_bin: int


class ShownPair(NamedTuple):
    anchor: str
    pair: Pair
    verdict: str
    reasons: dict[str, str]  # each with its masked form
    standing: Standing
    listings: tuple[list[ComparedLine], list[ComparedLine]]


def render_similar_page(comparison: Comparison, title: str) -> str:
    view = _View(comparison)
    groups = linked_groups(comparison.pairs)
    others = (pair for pair in comparison.pairs if not (pair.flagged or pair.has_odd_answer))
    unflagged = [pair for pair in others if pair.score >= LEAST_SHOWN][:MOST_UNFLAGGED]
    letters = (
        "".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length)
    )
    aliases: defaultdict[Author, str] = defaultdict(letters.__next__)
    template = environment().get_template("similar.html")
    return template.render(
        title=title,
        material=comparison.material,
        skipped=comparison.skipped,
        compared=len({work.author for works in comparison.in_class.values() for work in works}),
        outsiders=len({work.author for work in comparison.traits if work.author.origin}),
        groups=list(zip(groups, _chosen(groups), strict=True)),
        odd=comparison.odd_mistakes(),
        most_odd=MOST_ODD,
        unflagged=unflagged,
        common=comparison.common_answers()[:MOST_COMMON],
        shown=view.shown,
        alone=view.alone,
        alias=aliases.__getitem__,
        # Leading slashes would name another host.
        address=lambda report: quote(report.lstrip("/"), errors="replace"),
    )


def _chosen(groups: Sequence[LinkedGroup]) -> Iterator[list[Pair]]:
    """The pairs to show of each group. If there are too many, those that bring in someone new."""
    room = MOST_PAIRS
    too_many = sum(len(group.pairs) for group in groups) > MOST_PAIRS
    for group in groups:
        seen: set[Author] = set()
        pairs = []
        for pair in group.pairs:
            if not (too_many and {pair.a.author, pair.b.author} <= seen):
                seen |= {pair.a.author, pair.b.author}
                pairs.append(pair)
        yield pairs[: max(room, 1)]
        room -= len(pairs)


class _View:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._anchors = count(1)
        works = comparison.material.works
        self._names = ClassNames({each.name for work in works for each in work.author.people})
        self._ranks: dict[tuple[str, float], int] = {}
        self._closest: dict[Work, float] = {}
        ranked: Counter[str] = Counter()
        for pair in comparison.pairs:
            ranked[pair.problem] += 1
            self._ranks.setdefault((pair.problem, pair.score), ranked[pair.problem])
            for work in (pair.a, pair.b):
                self._closest.setdefault(work, pair.score)

    def shown(self, pair: Pair) -> ShownPair:
        a, b = matched(self._comparison, pair)
        mask = self._mask(pair.a, pair.b)
        return ShownPair(
            f"pair-{next(self._anchors)}",
            pair,
            verdict(pair, a),
            {text: _masked(text, mask) for text in reasons(self._comparison, pair, a, b)},
            self._standing(pair),
            (_listing(pair.a, a, pair.support, mask), _listing(pair.b, b, pair.support, mask)),
        )

    def alone(self, work: Work) -> list[ComparedLine]:
        return _listing(work, side_of(self._comparison, work), (), self._mask(work))

    def _mask(self, *works: Work) -> Mask:
        people = [person for work in works for person in work.author.people]
        # An id from elsewhere starts with its folder.
        names, ids = [each.name for each in people], [each.id.split("/")[-1] for each in people]
        return Mask(names, ids, (work.text for work in works), self._names)

    def _standing(self, pair: Pair) -> Standing:
        works = self._comparison.in_class[pair.problem]
        outsiders = len(self._comparison.outsiders(pair.problem))
        bins = Counter(_bin(self._closest.get(work, 0)) for work in works)
        return Standing(
            self._ranks[pair.problem, pair.score],
            len(works) * (len(works) - 1) // 2 + len(works) * outsiders,
            [bins[number] for number in range(BINS)],
            _bin(pair.score),
        )


def _masked(reason: str, mask: Mask) -> str:
    """Only what it quotes is a student's."""
    return re.sub(r"“.*”|(?<=uncommon names ).*", lambda quoted: mask.prose(quoted[0]), reason)


def _bin(score: float) -> int:
    return min(int(score * BINS), BINS - 1)


def _listing(work: Work, side: Side, support: Sequence[Support], mask: Mask) -> list[ComparedLine]:
    """The author's own lines with what is near them. The rest is mostly the starter."""
    lines = source_lines(work.text)
    html, masked = highlighted(lines), highlighted(source_lines(mask.code(work.text)))
    notes = {}
    for kind, _, items in support:
        if kind == "comments":
            notes.update({side.comments[item]: "in both" for item in items})
        elif kind == "unused":
            notes.update({side.unused[item]: "unused in both" for item in items})
    wanted = {*side.own, *side.unused.values(), *notes}
    near = {n + step for n in wanted for step in range(-CONTEXT_LINES, CONTEXT_LINES + 1)}
    rows: list[ComparedLine] = []
    opened: set[int | None] = {None}
    previous = 0
    for number in sorted(near & set(range(1, len(lines) + 1)))[:MAX_LINES]:
        label = "{}:{}".format(*work.cells[number - 1]) if number <= len(work.cells) else number
        part = side.parts.get(number)
        rows.append(
            ComparedLine(
                hidden_before=number - previous - 1,
                label=str(label),
                html=Markup(html[number - 1]),
                masked=Markup(masked[number - 1]),
                part=part,
                opens_part=part not in opened,
                is_rare=number in side.rare,
                note=notes.get(number, ""),
            )
        )
        opened.add(part)
        previous = number
    return [*rows, ComparedLine(hidden_before=len(lines) - previous)]
