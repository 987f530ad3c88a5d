"""A compiled assignment. Plain data: no reference, answer rule or generator is in it."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.assignment.spec import Item, Rules
from grader.cases import Case, Check, Compare, Decoy, Limits, Step
from grader.intake.records import Wanted
from grader.results import Feedback
from grader.run.inside.paper import INK
from grader.source.outline import strings_in
from grader.source.steps import functions_called
from grader.source.usage import DateUse
from grader.suite.kind import Kind


def topic_of(step: Step) -> tuple[str, ...]:
    """What it calls. If the reference prints in one such step, output counts in all."""
    return (step.text,) if step.action == "call" else tuple(sorted(functions_called(step.text)))


def without_file_names(line: str, check: Check) -> str:
    for name in check.written:
        line = line.replace(name, "")
    return line


class Probe(NamedTuple):
    """A generated call, repeated while the boxes' variable holds something else."""

    number: int  # among the generated cases
    decoy: Decoy

    def case(self, generated: Sequence[Case]) -> Case:
        case = generated[self.number]
        return case._replace(steps=(case.steps[0]._replace(decoy=self.decoy),))


class Repeat(NamedTuple):
    """Cases that run one after another on a program that is loaded once."""

    cases: tuple[Case, ...]
    steady: tuple[int, ...]  # the last one's steps at which the reference answers as it did alone


class GridShape(NamedTuple):
    argument: int
    square: bool


class Problem(NamedTuple):
    id: str
    title: str
    points: str  # that the grader gives, so without the manual items'
    kind: Kind
    limits: Limits
    rubric: tuple[Item, ...]
    grid: GridShape | None = None
    named: tuple[Case, ...] = ()
    generated: tuple[Case, ...] = ()  # smallest first
    probes: tuple[Probe, ...] = ()
    repeats: tuple[Repeat, ...] = ()
    key_order: tuple[str, ...] = ()  # how the reference orders the keys of a dict answer
    failure: str | None = None  # why it has no cases: the grader failed while running the reference
    compare: Compare = Compare()
    is_per_case: bool = False
    rules: Rules = Rules()
    manual: tuple[Item, ...] = ()  # the items that a person marks, with their real points
    printing: tuple[tuple[str, ...], ...] = ()  # the topics of the steps whose output is compared
    procedures: tuple[tuple[str, ...], ...] = ()  # and of those that never give a value
    # Where the answers are in files: the lines that the reference prints whatever it writes.
    messages: tuple[str, ...] | None = None
    withheld: str = ""  # why no kit may hold it, if none may: "whose module students must not see"
    doubt: str = ""  # why a program that is nearly right may be wholly right, if it may
    uncaught: tuple[str, ...] = ()  # the mutants that are left out, as the author's tests miss them
    holds_answers: bool = False  # whether its tests or steps say what the program should give
    date_use: DateUse = DateUse()  # the reference's
    revealed: str = ""  # the assignment's own code that a kit holds, if it holds any

    @property
    def cases(self) -> tuple[Case, ...]:
        return self.generated + self.named

    @property
    def calls(self) -> list[Check]:
        return [call for case in self.cases for call in case.calls]

    def mentions_file(self, name: str) -> bool:
        """Whether a case lays a file of this name, expects one, or gives the program its name."""
        return any(name in _file_names(case) for case in self.cases)

    @property
    def is_by_hand(self) -> bool:
        """Whether a person gives all of its points. Programs are run, but nothing is compared."""
        return self.points == "0"

    @property
    def draws(self) -> bool:
        """Whether the reference draws with a turtle, in any case."""
        return any(INK in dict(check.captured) for case in self.cases for check in case.checks)

    @property
    def acts_on_arguments(self) -> bool:
        return any(call.after for case in self.generated for call in case.calls)


class Suite(NamedTuple):
    name: str
    title: str
    feedback: Feedback
    problems: tuple[Problem, ...]
    public_only: bool = False
    digest: str = ""  # of the assignment's files, whose hooks also shape findings
    left_out: tuple[str, ...] = ()  # the titles of the problems that a kit may not hold

    @property
    def wanted(self) -> list[Wanted]:
        return [problem.kind.wanted(problem.id) for problem in self.problems]


def _file_names(case: Case) -> Iterator[object]:
    stdin, argv, files, _ = case.setting
    yield from (*dict(files), *argv, *stdin.split("\n"), *stdin.split())
    for check in case.checks:
        yield from (*check.written, *(check.args if check.packed else ()))
    for step in case.steps if case.action == "statement" else ():
        yield from strings_in(ast.walk(ast.parse(step.text)))
