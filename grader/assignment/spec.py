"""What an instructor wrote in assignment.yaml, once it has been checked."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from grader.cases import Limits
from grader.results import Feedback
from grader.source.boxes import Edition

Place = tuple[str, int]  # file and line
Aspect = Literal["answer", "key", "changes", "unchanged", "type", "output", "parameters", "state"]


class Item(NamedTuple):
    """A line of the rubric. An "answer" item owns cases; the others look at every case."""

    id: str
    title: str
    points: str  # an exact fraction
    checks: Aspect = "answer"
    subject: str | None = None  # the key or the parameter that `checks` is about


class Hook(NamedTuple):
    file: str
    function: str


class Mistake(NamedTuple):
    id: str
    title: str
    hint: str
    forms: tuple[str, ...] = ("",)  # ways of making it that behave differently
    look_at: tuple[str, ...] = ()  # the kinds of line to suspect when no edit finds the place


class CaseSpec(NamedTuple):
    name: str
    item: str
    hidden: bool
    stdin: str | None
    args: list[Any] | None
    # A worked example's typed-in results, by key: "returns", "after" and "prints".
    worked: Mapping[str, Any]
    place: Place


class BoxesSpec(NamedTuple):
    variables: tuple[tuple[str, str], ...]
    other_editions: tuple[Edition, ...]
    penalty: str


class Recipe(NamedTuple):
    kind: str  # int, float, choice, text or list
    source: Any  # the bounds, the choices, the letters, or the recipe for a list's items
    length: tuple[int, int] = (0, 8)


class RandomSpec(NamedTuple):
    how_many: int
    item: str
    values: tuple[Recipe, ...]


class Equivalent(NamedTuple):
    line: str
    becomes: str
    reason: str
    place: Place


class ProblemSpec(NamedTuple):
    id: str
    title: str
    file_name: str
    points: str
    function: str | None
    reference: str
    starter: str | None
    limits: Limits
    boxes: BoxesSpec | None
    grid: tuple[str, bool] | None  # the parameter, and whether it is always square
    rubric: tuple[Item, ...]
    switched_off: frozenset[str]
    cases: tuple[CaseSpec, ...]
    random: RandomSpec | None
    hooks: Mapping[str, Hook]
    mistakes: tuple[Mistake, ...]
    equivalents: tuple[Equivalent, ...]
    place: Place


class Spec(NamedTuple):
    name: str
    title: str
    seed: int
    strict_ties: bool
    feedback: Feedback
    statement: str | None
    problems: tuple[ProblemSpec, ...]
