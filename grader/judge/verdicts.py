"""A check's verdict: what, if anything, went wrong in it."""

from typing import NamedTuple

from grader.cases import Case, Check
from grader.judge.effects import FileDifference
from grader.judge.output import Difference
from grader.run.observations import Observation, Run, Trace
from grader.source.steps import outermost_call

# A fault is one of these, a stop such as "timeout", or "key:" and the name of a key.
WRONG_ANSWER = "wrong_answer"
WRONG_OUTPUT = "wrong_output"
WRONG_FORM = "wrong_form"
WRONG_FILE = "wrong_file"
WRONG_ENDING = "wrong_ending"
WEAK_TESTS = "weak_tests"
WRONG_TYPE = "wrong_type"
WRONG_CHANGES = "wrong_changes"
CHANGED_ARGUMENTS = "changed_arguments"
EXTRA_OUTPUT = "extra_output"
USES_BOX_VARIABLE = "uses_box_variable"
KEPT_STATE = "kept_state"
FLOAT_FOR_INT = "float_for_int"
UNASKED_VALUE = "unasked_value"  # from a function that only has to print, or change something
# A check with no other fault than these counts as right, and costs a part of its points.
SLIPS = frozenset({WRONG_FORM, UNASKED_VALUE})
# With no other fault than these, an answer's logic is right.
OF_FORM = SLIPS | {WRONG_TYPE, EXTRA_OUTPUT, KEPT_STATE}


class Verdict(NamedTuple):
    item: str  # empty for a probe
    case: Case
    check: Check
    observation: Observation
    faults: tuple[str, ...] = ()
    stands_for: str | None = None  # the accepted answer that the value is, perhaps in a wrong form
    notes: tuple[str, ...] = ()  # the same names as faults, where they cost nothing
    difference: Difference | None = None  # in the output
    file: FileDifference | None = None
    run: Run = ()  # for a case of statements: all that it gave, and which step this is about
    step: int = 0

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
    def ends_wrongly(self) -> bool:
        """Whether it did not raise or exit as the reference does."""
        is_missed = not self.check.returns and (WRONG_ANSWER in self.faults or self.has_stopped)
        is_only_status = self.check.exits and self.faults == (WRONG_OUTPUT,) and not self.difference
        return bool(
            is_missed
            or is_only_status
            or (WRONG_ENDING in self.faults and (self.check.exits or not self.difference))
        )

    @property
    def shows_text(self) -> bool:
        """Whether an output or a file shows its fault best."""
        is_slip = WRONG_FORM in self.faults and not OF_FORM.issuperset(self.faults)
        is_worse = not {WRONG_OUTPUT, WRONG_FILE}.isdisjoint(self.faults)
        return (
            bool(self.difference or self.file)
            and (is_worse or not is_slip)
            and not self.ends_wrongly
        )

    @property
    def shows_file(self) -> bool:
        return bool(
            self.file
            and (not self.difference or (self.difference.is_slip and WRONG_FILE in self.faults))
        )

    @property
    def lines_run(self) -> set[int]:
        return {line for trace in self.traces for line in trace.lines}

    @property
    def traces(self) -> list[Trace]:
        """Of each step up to its own."""
        return [
            seen.trace for seen in self.run[: self.step + 1] or [self.observation] if seen.trace
        ]
