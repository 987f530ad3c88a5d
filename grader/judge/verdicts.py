"""A check's verdict: what, if anything, went wrong in it."""

from typing import NamedTuple, TypeVar

from grader.cases import Case, Check
from grader.judge.channels.base import Difference
from grader.judge.faults import CANNOT_TELL, WRONG_ANSWER, WRONG_ENDING
from grader.run.inside.paper import ORIGINS
from grader.run.observations import Observation, Run, Trace
from grader.source.steps import outermost_call

D = TypeVar("D", bound=Difference)


class Verdict(NamedTuple):
    item: str  # empty for a probe
    case: Case
    check: Check
    observation: Observation
    faults: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # the same names as faults, where they cost nothing
    differences: tuple[Difference, ...] = ()
    cannot_tell: str = ""  # why a channel could not be compared
    run: Run = ()  # for a case of statements: all that it gave, and which step this is about
    step: int = 0
    # Whether it only sums up calls that have verdicts of their own, like a boxed script's output.
    is_summary: bool = False
    leak: "Leak | None" = None

    @property
    def call(self) -> Check | None:
        """None unless it is about a call of the graded function."""
        return self.check if self.check.packed and not self.run else None

    @property
    def called(self) -> str:
        """For a case of statements, the function or method whose result its step is about."""
        return outermost_call(self.case.steps[self.step].text) if self.run else ""

    @property
    def hidden(self) -> bool:
        return self.case.hidden

    @property
    def has_stopped(self) -> bool:
        """Whether it stopped where it should have gone on."""
        return self.observation.stop in self.faults

    @property
    def has_right_value(self) -> bool:
        """Whether it gave the right answer, if perhaps in a wrong form."""
        wrong = {WRONG_ANSWER, WRONG_ENDING, CANNOT_TELL, self.observation.stop}
        return wrong.isdisjoint(self.faults)

    @property
    def shown(self) -> Difference | None:
        """The difference that shows its faults best."""
        charged = (each for each in self.differences if {*each.faults} & {*self.faults})
        return min(charged, key=lambda each: each.rank, default=None)

    def difference(self, of_class: type[D]) -> D | None:
        return next((each for each in self.differences if isinstance(each, of_class)), None)

    @property
    def lines_run(self) -> set[int]:
        return {line for trace in self.traces for line in trace.lines}

    @property
    def traces(self) -> list[Trace]:
        """Of each step up to its own."""
        return [
            seen.trace for seen in self.run[: self.step + 1] or [self.observation] if seen.trace
        ]


class Leak(NamedTuple):
    """How a check that is right alone went wrong after other work."""

    verdict: Verdict
    earlier: tuple[tuple[Case, Run], ...]


def answer_given(check: Check, seen: Observation) -> tuple[object, ...]:
    """Equal for two steps that gave the same answer, in every channel that counts there."""
    printed = "" if check.lines is None else seen.compared_output
    ending = seen.error and seen.error.type_name, seen.is_failure
    captured = seen.captured and tuple(part for part in seen.captured if part[0] != ORIGINS)
    return seen.value, seen.after, printed, ending, captured
