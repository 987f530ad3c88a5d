"""The instructor's guide, which has the reference and every hook, and so can solve a new input."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from grader.assignment.recipes import fits
from grader.assignment.spec import Recipe
from grader.cases import Case, Check
from grader.errors import UnusableError
from grader.run.runner import Runner
from grader.run.session import Watch
from grader.source.usage import globals_used
from grader.suite.guide import Cells, Guide, Prediction, as_cells
from grader.suite.records import Problem
from grader.suite.reference import Reference, with_output_compared
from grader.tagging import tag
from grader.values import pack, unpack, untag

MOST_REMEMBERED = 50_000
_MOST_STEPS = Watch("steps", 100_000)


class SolvingGuide(Guide):
    def __init__(self, reference: Reference, problem: Problem) -> None:
        super().__init__(reference.bundle, reference.spec.hooks, {})
        self.reference = reference
        self.mistakes = reference.spec.mistakes
        self.printing = problem.printing
        self.constant_names = _constant_names(reference, problem)
        self.acts_on_arguments = problem.acts_on_arguments
        self.hidden = {case.question for case in problem.named if case.hidden}
        self.hidden_calls = {c.packed for case in problem.named if case.hidden for c in case.calls}
        self.known_traits: dict[bytes, tuple[str, ...]] = {}
        # Students with one mistake have their examples shrunk through the same inputs.
        self.solved: dict[object, Case | None] = {}
        spec, self.valid = reference.spec, self.hook("valid")
        # With a generator too, `valid` may well allow more than the recipes give.
        has_own_rule = self.valid and "generator" in spec.hooks
        self.recipes = spec.random.values if spec.random and not has_own_rule else None
        # With an item switched off, a smaller input may be one that is no longer graded.
        # And one run of the reference does not settle a played case.
        self.can_solve = not (spec.switched_off or any(case.is_played for case in problem.cases))

    def allows(self, values: list[Any]) -> bool:
        try:
            if self.recipes and not fits(Recipe("tuple", self.recipes), tuple(values)):
                return False
            return bool(self.valid(*unpack(pack(values))) if self.valid else self.recipes)
        except (LookupError, TypeError, ValueError):
            return False

    def solve(self, runner: Runner, cases: Sequence[Case]) -> list[Case]:
        if len(self.solved) > MOST_REMEMBERED:
            self.solved.clear()
        keys = [(case.steps, case.setting) for case in cases]
        new = {
            key: case._replace(item="", checks=())
            for key, case in zip(keys, cases, strict=True)
            if key not in self.solved
            and case.question not in self.hidden
            and case.steps[0].packed not in self.hidden_calls
        }
        # It may never end on one. Each is an item of its own, so that the others still run.
        apart = [case._replace(item=str(number)) for number, case in enumerate(new.values())]
        runs = self.reference.observe(runner, apart, watch=_MOST_STEPS)
        for (key, case), run in zip(new.items(), runs, strict=True):
            self.solved[key] = None
            with suppress(UnusableError):  # The reference need not take an input that we made up.
                self.solved[key] = with_output_compared(
                    self.reference.solved(case, run), self.printing
                )
        return [case for case in map(self.solved.get, keys) if case]

    def predictions(self, mistakes: Mapping[str, str], call: Check) -> Iterator[Prediction]:
        variant, args = self.hook("variant"), call.args
        with suppress(LookupError, ValueError):  # Not every pair of mistakes makes sense together.
            for answer in variant(mistakes, *args) if variant else ():
                if isinstance(answer, type):
                    yield Prediction("", None, answer.__name__)
                else:
                    is_changed = self.acts_on_arguments and pack(args) != call.packed
                    yield Prediction(tag(answer), tag(args) if is_changed else None)

    def right_programs(self) -> list[str]:
        folders = ("solutions/right", f"solutions/right/{self.reference.spec.id}")
        samples = (
            text for name, text in self.bundle.files.items() if name.rpartition("/")[0] in folders
        )
        return [self.reference.source.text, *samples]

    def traits(self, call: Check) -> tuple[str, ...]:
        if call.packed not in self.known_traits:
            describe = self.hook("traits")
            self.known_traits[call.packed] = tuple(describe(*call.args)) if describe else ()
        return self.known_traits[call.packed]

    def expected_cells(self, call: Check) -> Cells:
        point = self.hook("expected_cells")
        return as_cells(point(*call.args)) if point else []


def _constant_names(reference: Reference, problem: Problem) -> dict[object, dict[object, str]]:
    """A key stands for constants if it has just the values of those that the reference uses."""
    constants = problem.kind.constants
    statements = reference.program.statements if constants and problem.key_order else ()
    used = {
        constants[name] for each in statements for name in globals_used(each) if name in constants
    }
    answers = [untag(each) for each in {call.accepted[0] for call in problem.calls if used}]
    return {
        key: {value: name for name, value in constants.items()}
        for key in problem.key_order
        if used
        and {repr(each.get(key)) for each in answers if isinstance(each, dict)}
        == {*map(repr, used)}
    }
