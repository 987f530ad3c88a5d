"""What an instructor wrote in assignment.yaml, once it has been checked."""

from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from grader.cases import Compare, Files, Limits
from grader.results import Feedback
from grader.source.boxes import Edition

Place = tuple[str, int]  # file and line
Aspect = Literal[
    "answer",
    "key",
    "changes",
    "unchanged",
    "type",
    "output",
    "parameters",
    "state",
    "source",
    "style",
    "manual",
]


class StyleRules(NamedTuple):
    rules: tuple[str, ...]  # a linter's codes
    line_length: int
    starter: tuple[str, ...] = ()  # its lines, for which no student has to answer


class Item(NamedTuple):
    """A line of the rubric. An "answer" item owns cases; the others look at every case."""

    id: str
    title: str
    points: str  # an exact fraction
    checks: Aspect = "answer"
    subject: str | None = None  # the key or the parameter that `checks` is about
    style: StyleRules | None = None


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
    # A worked example's typed-in results, by key: "returns", "after", "prints" and "raises".
    worked: Mapping[str, Any]
    place: Place
    steps: tuple[str, ...] = ()
    argv: tuple[str, ...] = ()
    files: Files = ()
    weight: Fraction = Fraction(1)
    drawn: list[Any] | None = None  # a recipe's or a generator's values, in the place of all those
    talk: Hook | None = None
    times: int = 1

    @property
    def runs_script(self) -> bool:
        return self.args is None and self.drawn is None and not self.steps


class TestFile(NamedTuple):
    name: str
    text: str
    hidden: bool
    place: Place
    folder: str = ""  # the one that the YAML names, if it names a folder and not this file
    beside: Files = ()  # that folder's other files


class TestsFor(NamedTuple):
    module: str
    is_public: bool


class Rules(NamedTuple):
    """What the code must not use, and what it must."""

    forbid: tuple[str, ...] = ()
    require: tuple[str, ...] = ()


class BoxesSpec(NamedTuple):
    variables: tuple[tuple[str, str], ...]
    other_editions: tuple[Edition, ...]
    penalty: str


class Recipe(NamedTuple):
    kind: str  # int, float, choice, text, list or tuple
    source: Any  # the bounds, the choices, the letters, or the recipes of the items
    length: tuple[int, int] = (0, 8)
    is_sorted: bool = False
    is_distinct: bool = False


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
    is_per_case: bool
    states_points: bool  # whether it has `points` or a `rubric`
    supplied: Files
    reference_paths: tuple[str, ...]  # the files that only the reference finds beside it
    prelude: str
    compare: Compare
    rules: Rules
    tests: tuple[TestFile, ...]
    tests_for: TestsFor | None
    folder: str  # in which `tests` look for the student's file: empty, or such as "src/"


class Spec(NamedTuple):
    name: str
    title: str
    seed: int
    strict_ties: bool
    feedback: Feedback
    statement: str | None
    problems: tuple[ProblemSpec, ...]
    today: date
