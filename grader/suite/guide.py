"""What explanations may ask of an assignment, beyond its suite."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple, Protocol

from grader.assignment.bundle import Bundle
from grader.assignment.spec import Hook, Mistake
from grader.cases import Case, Check
from grader.run.runner import Runner
from grader.suite.hooks import objection, within_steps
from grader.suite.records import Suite
from grader.values import shown

# The hooks that go to students in their kit. They describe input and answers, and solve nothing.
PUBLIC_HOOKS = ("stdin", "reported_cells", "same", "holds")
SameHook = Callable[[Any, Any], bool]
HoldsHook = Callable[[Any, Any, Sequence[Any]], str]
Cells = list[list[int]]


class Described(NamedTuple):
    traits: tuple[str, ...]
    expected_cells: Cells


class Prediction(NamedTuple):
    """One thing that a program with some known mistakes might do on a call."""

    value: str  # tagged
    after: str | None = None  # as an observation has it
    raises: str | None = None


class Predicted(NamedTuple):
    calls: dict[bytes, None]  # on which they were acted out. A set would pickle in any order.
    # By a mistake's id and form, and then by call. Left out where it gives only right answers.
    wrong: dict[tuple[str, str], dict[bytes, tuple[Prediction, ...]]]


def right_answers(call: Check) -> list[Prediction]:
    return [Prediction(value, call.after) for value in call.accepted]


class Guide:
    """The students' guide: it knows only what was worked out for it in advance."""

    mistakes: tuple[Mistake, ...] = ()
    predicted = Predicted({}, {})
    tiny: tuple[Case, ...] = ()  # solved cases for examples, the smallest first
    can_solve = False
    # For a key of the answers whose values stand for the starter's constants, their names.
    constant_names: Mapping[object, Mapping[object, str]] = {}

    def __init__(
        self, bundle: Bundle, hooks: Mapping[str, Hook], described: Mapping[bytes, Described]
    ) -> None:
        self.bundle, self.hooks, self.described = bundle, hooks, described

    def hook(self, name: str) -> Callable[..., Any] | None:
        return self.bundle.function(self.hooks.get(name))

    def same(self, expected: Any, actual: Any) -> bool:
        """An answer of another type or shape than the reference's is wrong if the hook raises."""
        hook = self.hook("same")
        assert hook, "only a problem that has the hook asks"
        try:
            return bool(within_steps(self.bundle, hook, expected, actual))
        except Exception:
            if _has_shape_of(expected, actual):
                raise
            return False

    def holds(self, expected: Any, actual: Any, args: Sequence[Any]) -> str:
        """What is wrong with the answer, if anything. `expected` only shows what shape it has."""
        hook = self.hook("holds")
        assert hook, "only a problem that has the hook asks"
        parameters = list(inspect.signature(hook).parameters.values())
        if len(parameters) == 1 and parameters[0].kind != inspect.Parameter.VAR_POSITIONAL:
            args = ()
        try:
            return objection(self.bundle, hook, *deepcopy([actual, *args]))
        except Exception:
            if _has_shape_of(expected, actual):
                raise
            return f"A right answer has a form like this: {shown(expected, 200)}"

    def allows(self, values: list[Any]) -> bool:
        """Whether a recipe or the generator could have given these values."""
        return False

    def solve(self, runner: Runner, cases: Sequence[Case]) -> list[Case]:
        """With their checks, less those that are hidden, or that the reference does not take."""
        return []

    def predictions(self, mistakes: Mapping[str, str], call: Check) -> Iterable[Prediction] | None:
        """`mistakes` maps each mistake's id to its form. None means that there is no telling."""
        wrong = (self.predicted.wrong[made] for made in mistakes.items())
        given = [each[call.packed] for each in wrong if call.packed in each]
        if call.packed not in self.predicted.calls or len(given) > 1:
            return None
        return given[0] if given else right_answers(call)

    def right_programs(self) -> Sequence[str]:
        """The reference and the right sample solutions. A kit has none."""
        return ()

    def traits(self, call: Check) -> tuple[str, ...]:
        return self.described[call.packed].traits if call.packed in self.described else ()

    def expected_cells(self, call: Check) -> Cells:
        return self.described[call.packed].expected_cells if call.packed in self.described else []

    def reported_cells(self, answer: Any, args: Sequence[Any]) -> Cells:
        point = self.hook("reported_cells")
        with suppress(Exception):  # The answer is the student's, and may have any shape.
            return as_cells(point(answer, *args)) if point else []
        return []


class Gradable(Protocol):
    """An assignment: the instructor's whole one, or the public part in the students' kit."""

    @property
    def suite(self) -> Suite: ...
    @property
    def guides(self) -> Mapping[str, Guide]: ...


def as_cells(cells: Any) -> Cells:
    return [[int(row), int(column)] for row, column in cells or ()][:400]


def _has_shape_of(expected: Any, actual: Any) -> bool:
    if type(expected) is not type(actual):
        return {type(expected), type(actual)} == {int, float}
    if isinstance(expected, dict):
        return expected.keys() == actual.keys() and all(
            _has_shape_of(part, actual[key]) for key, part in expected.items()
        )
    if isinstance(expected, str):  # Printed answers have lines, words and numbers.
        return _layout(expected) == _layout(actual)
    if isinstance(expected, list | tuple):
        return len(expected) == len(actual) and all(map(_has_shape_of, expected, actual))
    return True


def _layout(text: str) -> list[list[bool]]:
    return [[any(map(str.isdigit, word)) for word in line.split()] for line in text.split("\n")]
