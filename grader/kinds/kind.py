"""The one interface to a kind of problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from grader.assignment.spec import CaseSpec
from grader.cases import Case, Check
from grader.findings import Finding
from grader.intake.records import Source, Wanted
from grader.results import Repair
from grader.run.program import Program

Render = Callable[..., Any] | None  # the `stdin` hook, if the problem has one
Drawn = Iterable[tuple[str, list[Any]]]  # generated values, each with its rubric item


class Reading(NamedTuple):
    """One way to take a student's file."""

    program: Program
    notes: tuple[Finding, ...] = ()
    penalty: Fraction = Fraction(0)
    # If it takes repairs to read the file so, its score is provisional, and `advice` says why.
    repairs: tuple[Repair, ...] = ()
    advice: Finding | None = None
    names_its_errors: bool = True  # whether a statement that was passed over is worth a note


class SecondOpinion(NamedTuple):
    """Another way to ask a direct call."""

    program: Program
    ask: Callable[[Case, Check], Case]
    # Where it finds the answer right, either it decides, or the difference is a fault in itself.
    decides: bool


@dataclass(frozen=True)
class Kind(ABC):
    file_name: str
    function: str = ""  # the graded function, if there is one
    parameters: tuple[str, ...] = ()

    # What a rubric has to name for it to cost points. Otherwise it earns a note.
    free_unless_graded: ClassVar[frozenset[str]] = frozenset()
    # Whether arguments matter afterwards only as they print. A row may then be a string or a tuple.
    only_prints_arguments: ClassVar[bool] = False
    # For explanations: what an early exit comes before.
    first_answer: ClassVar[str] = "it printed anything"

    @property
    def input_advice(self) -> str:
        """What to add when a program has asked for more input than there is."""
        return ""

    def output_hint(self, output: str, expected: str) -> str | None:
        """Advice for a script whose output is wrong."""
        return None

    @abstractmethod
    def wanted(self, problem_id: str) -> Wanted:
        """What intake needs, to find a student's file."""

    @abstractmethod
    def readings(self, source: Source) -> Iterator[Reading]:
        """The file as written, and then any other reading to try if that one fails.

        The first raises SyntaxError if the file does not compile.
        """

    @abstractmethod
    def named_case(self, spec: CaseSpec) -> Case: ...

    @abstractmethod
    def generated_cases(self, drawn: Drawn, render: Render) -> list[Case]:
        """Each once, and the smallest first."""

    @abstractmethod
    def without_repeats(self, generated: Sequence[Case], named: Sequence[Case]) -> list[Case]:
        """Above all, no generated case may give away a hidden one."""

    def second_opinions(self, program: Program, render: Render) -> Iterator[SecondOpinion]:
        return iter(())

    def may_fail_elsewhere(self, program: Program) -> bool:
        """Whether a second opinion could find fault even with calls that have passed."""
        return False

    def input_for(self, call: Check, render: Render) -> str | None:
        """What to type into the whole script to make it ask this call, if that can be done."""
        return None

    def variables_holding(self, parameter: str) -> tuple[str, ...]:
        """The global variables that hold a call's argument too."""
        return ()

    @property
    def constants(self) -> tuple[str, ...]:
        """The names that a program may use without defining them."""
        return ()

    @property
    def remarks(self) -> tuple[str, ...]:
        """What `verify` tells an author about the problem."""
        return ()

    @abstractmethod
    def starter(self, title: str) -> str:
        """For an assignment that has no starter file."""

    @abstractmethod
    def constant_answers(self, cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
        """Programs that always give one answer, the commonest first, each with a description."""
