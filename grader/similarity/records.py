"""Who wrote what, and what comparing it found."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.results import Evidence


class Person(NamedTuple):
    id: str
    name: str
    report: str | None = None  # their page, if they are in this class


@dataclass(frozen=True, eq=False)
class Author:
    """One student, the members of one group submission, or one file from elsewhere."""

    people: tuple[Person, ...]
    origin: str | None = None  # the folder that it came from, unless it is in this class


@dataclass(frozen=True, eq=False)
class Work:
    """One author's program for one problem."""

    author: Author
    problem: str | None  # None if it could answer any of them
    file: str
    text: str
    cells: tuple[tuple[int, int], ...] = ()  # for a notebook, each line's cell and line
    evidence: tuple[Evidence, ...] = ()


class Skipped(NamedTuple):
    work: Work
    reason: str
    is_past_a_limit: bool = False


class Material(NamedTuple):
    titles: dict[str, str]  # of the problems, by id
    works: list[Work]
    given: list[str]  # the text of the starters and the supplied files
    has_starters: bool
    warnings: list[str]
    unread: tuple[Skipped, ...] = ()  # the class's answers that have no program


class Support(NamedTuple):
    """Evidence other than the code of this problem."""

    kind: str  # answers, comments, misspellings, unused, names, typing or problems
    weight: float
    items: tuple[Any, ...]  # the comments, the names and so on


class Pair(NamedTuple):
    problem: str
    a: Work  # always in this class
    b: Work
    score: float  # from 0 to 1
    flagged: bool
    likeness: float  # the share of their code that matches, where rare code counts for more
    is_short: bool  # what matches is too little to show anything
    support: tuple[Support, ...]
    has_odd_answer: bool  # both give a wrong answer that hardly anyone else gives
    has_odd_code: bool  # both have a condition or a value that hardly anyone else has


class CommonAnswer(NamedTuple):
    """Programs that are the same once normalised, of which no pair is flagged."""

    problem: str
    works: list[Work]
