"""What the stages ask of a problem's kind. `kinds/base.py` adds what needs the later stages."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from grader.cases import TODAY, Case, Check, Files, Start, call_case, script_case
from grader.findings import Finding
from grader.intake.records import Source, Wanted
from grader.results import LineEdit
from grader.run.program import Program
from grader.source.reach import Roots
from grader.suite.cases_from import as_input
from grader.values import pack

Render = Callable[..., Any] | None  # the `stdin` hook, if the problem has one


class Reading(NamedTuple):
    """One way to take a student's file."""

    program: Program
    notes: tuple[Finding, ...] = ()
    penalty: Fraction = Fraction(0)
    # If it takes edits to read the file so, its score is provisional, and `advice` says why.
    edits: tuple[LineEdit, ...] = ()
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
    names: tuple[str, ...] = ()  # all that the cases need the file to define
    supplied: Files = ()
    prelude: str = ""
    settable: tuple[str, ...] = ()  # the program's global variables that a step may assign to
    imports: tuple[str, ...] = ()  # the modules that its steps or tests import
    today: date = TODAY  # on which its cases run
    draws_charts: bool = False  # whether its reference was seen to

    # Generated calls follow one another, so that state kept between them shows.
    generated_start: ClassVar[Start] = "as_left"
    libraries: ClassVar[tuple[str, ...]] = ()  # that a kit has to carry for it
    # Whether arguments matter afterwards only as they print. A row may then be a string or a tuple.
    only_prints_arguments: ClassVar[bool] = False
    # The methods of `authoring.verify.Verifier` that show whether such a problem is sound.
    verified_by: ClassVar[tuple[str, ...]] = (
        "worked_examples",
        "own_reference",
        "samples",
        "empty_answers",
        "mutants",
    )
    cost_of_a_case: ClassVar[int] = 1  # in the search for a repair, where a small call costs 1
    first_answer: ClassVar[str] = "it printed anything"  # what an early exit comes before
    when_nothing_counts: ClassVar[str] = "No check got as far as this."

    def handouts(self, reference: str) -> dict[str, bytes]:
        """The files that students get beside the starter, given the text of the reference."""
        return dict(self.supplied)

    def counted(self, passed: int, total: int) -> str:
        """How a rubric item says that so many of its checks passed."""
        return f"{passed:,} of {total:,} check{'s' * (total != 1)} passed"

    def input_advice(self, parameters: Sequence[str]) -> str:
        """What to add when a function with these has asked for more input than there is."""
        return ""

    def wanted(self, problem_id: str) -> Wanted:
        """What intake needs, to find a student's file."""
        holding = f" (with {', '.join(self.names[:3])})" if self.names else ""
        return Wanted(
            problem_id,
            self.function,
            self.file_name,
            self.file_name + holding,
            goes_by_name=not self.names,
            names=() if self.function else self.names,
            supplied=tuple(name for name, _ in self.supplied),
        )

    @abstractmethod
    def readings(self, source: Source) -> Iterator[Reading]:
        """The file as written, and then any other reading to try if that one fails.

        The first raises SyntaxError if the file does not compile.
        """

    def drawn_case(self, values: list[Any], item: str, render: Render) -> Case:
        """The case that a recipe's or a generator's values stand for."""
        if self.function:
            return call_case(self.function, pack(values), item, self.generated_start)
        case = script_case((render or as_input)(*values), item)
        return case._replace(drawn=pack(values))

    def roots(self, statements: Sequence[ast.stmt]) -> Roots:
        """Where the code that counts begins, in a file of these statements."""
        return Roots(self.names, has_top_level=False)

    def cheap_cases(self, cases: Sequence[Case]) -> list[Case]:
        """Those that are quick enough to run again and again, on edits or in smaller forms."""
        return [case for case in cases if not case.is_played]

    def cases_to_shorten(self, cases: Sequence[Case]) -> list[Case]:
        """Those of which a few steps, or a few lines of a file, make a smaller case."""
        return self.cheap_cases(cases)

    def second_opinions(self, program: Program, render: Render) -> Iterator[SecondOpinion]:
        return iter(())

    def may_fail_elsewhere(self, program: Program) -> bool:
        """Whether a second opinion could find fault even with calls that have passed."""
        return False

    def input_for(self, call: Check, render: Render) -> str | None:
        """What to type into the whole script to make it ask this call, if that can be done."""
        return None

    def lines_of_the_course(self, text: str) -> Collection[int]:
        """Those of a student's file that they did not write, even if their starter was another."""
        return ()

    def variables_holding(self, parameter: str) -> tuple[str, ...]:
        """The global variables that hold a call's argument too."""
        return ()

    @property
    def constants(self) -> Mapping[str, object]:
        """The names that a program may use without defining them, with their values."""
        return {}

    @property
    def remarks(self) -> tuple[str, ...]:
        """What `verify` tells an author about the problem."""
        return ()

    def constant_answers(self, cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
        """Programs that always give one answer, the commonest first, each with a description."""
        return iter(())
