"""A compiled assignment. Plain data: no reference, answer rule or generator is in it."""

from typing import NamedTuple

from grader.assignment.spec import Item, Rules
from grader.cases import Case, Check, Compare, Decoy, Limits, Step
from grader.intake.records import Wanted
from grader.kinds.kind import Kind
from grader.results import Feedback
from grader.source.steps import functions_called


def topic_of(step: Step) -> tuple[str, ...]:
    """What it calls. If the reference prints in one such step, output counts in all."""
    return (step.text,) if step.action == "call" else tuple(sorted(functions_called(step.text)))


class Probe(NamedTuple):
    """A generated call, repeated while the boxes' variable holds something else."""

    number: int  # among the generated cases
    decoy: Decoy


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
    key_order: tuple[str, ...] = ()  # how the reference orders the keys of a dict answer
    failure: str | None = None  # why it has no cases: the grader failed while running the reference
    compare: Compare = Compare()
    is_per_case: bool = False
    rules: Rules = Rules()
    manual: tuple[Item, ...] = ()  # the items that a person marks, with their real points
    printing: tuple[tuple[str, ...], ...] = ()  # the topics of the steps whose output is compared
    procedures: tuple[tuple[str, ...], ...] = ()  # and of those that never give a value

    @property
    def cases(self) -> tuple[Case, ...]:
        return self.generated + self.named

    @property
    def calls(self) -> list[Check]:
        return [call for case in self.cases for call in case.calls]

    @property
    def acts_on_arguments(self) -> bool:
        return any(call.after for case in self.generated for call in case.calls)


class Suite(NamedTuple):
    name: str
    title: str
    feedback: Feedback
    problems: tuple[Problem, ...]
    public_only: bool = False
    warnings: tuple[str, ...] = ()  # for the instructor
    digest: str = ""  # of the assignment's files, whose hooks also shape findings
    left_out: tuple[str, ...] = ()  # the titles of the problems that a kit may not hold

    @property
    def wanted(self) -> list[Wanted]:
        return [problem.kind.wanted(problem.id) for problem in self.problems]
