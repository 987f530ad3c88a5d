"""What every channel is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from grader.cases import Case, Check
from grader.judge.faults import OF_FORM
from grader.judge.prompts import Habits
from grader.results import Image
from grader.run.observations import Observation
from grader.suite.guide import SameHook
from grader.suite.records import Problem
from grader.values import shortened, shown


class StepRun(NamedTuple):
    """What a program did in one step, beside the check that says what it should have done."""

    problem: Problem
    case: Case
    check: Check
    seen: Observation
    number: int = 0  # of the step, in a case of statements
    same: SameHook | None = None
    # None may be a wrong type for False or 0, but not from a function that returns nothing else.
    only_returns_none: bool = False
    habits: Habits = Habits()

    @property
    def is_statement(self) -> bool:
        return self.case.action == "statement"

    @property
    def opening(self) -> str:
        """How a sentence about this step begins, such as "With n = 3, "."""
        if self.is_statement:
            return f"At step {self.number + 1}, " if self.number else "Here, "
        if not self.check.packed:
            return "On this input "
        grid_at = self.problem.grid.argument if self.problem.grid else -1
        pairs = enumerate(zip(self.problem.kind.parameters, self.check.args, strict=False))
        named = [f"{name} = {shown(arg, 60)}" for n, (name, arg) in pairs if n != grid_at]
        return f"With {', '.join(named)}, " if named else ""

    @property
    def subject(self) -> str:
        """The opening, and then who acts in the sentence."""
        if self.is_statement:
            who = shortened(self.case.steps[self.number].text.partition("\n")[0], 80)
        else:
            who = self.problem.kind.function if self.check.packed else "the program"
        return self.opening + who

    def opened(self, sentence: str) -> str:
        """A sentence that can stand alone, with the opening before it if that tells anything."""
        stands_alone = not (self.opening and self.check.accepted)
        return sentence if stands_alone else self.opening + sentence[0].lower() + sentence[1:]


class Sides(NamedTuple):
    """A difference as an example shows it. `Example` says what each field holds."""

    expected: str
    actual: str
    compares: str = ""
    is_text: bool = False
    images: tuple[Image, ...] = ()


@dataclass(frozen=True)
class Difference(ABC):
    """One way in which a step differs from the reference's. It is worded only if asked."""

    step: StepRun
    faults: tuple[str, ...]

    kind: ClassVar[str]  # of the finding that tells of it

    @property
    def rank(self) -> int:
        """Of a step's differences, the student is shown the one with the lowest."""
        return 2 if OF_FORM.issuperset(self.faults) else 0

    @property
    def place(self) -> int | None:
        """The line of the program that was seen to make the difference, if one was."""
        return None

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def sentence(self) -> str: ...

    @abstractmethod
    def sides(self) -> Sides: ...


class CannotTell(NamedTuple):
    reason: str  # a sentence for the instructor


Outcomes = Iterator[Difference | CannotTell]


def asked_of_the_hook(step: StepRun, expected: object, actual: object) -> bool | CannotTell:
    assert step.same
    try:
        return step.same(expected, actual)
    except Exception as error:
        said = f"{type(error).__name__}: {shortened(str(error), 200)}"
        return CannotTell(f'The "same" hook failed on this program\'s answer, with {said}.')
