"""What a step prints. It is part of the answer, or else it should not be there."""

from dataclasses import dataclass

from grader.cases import output_lines
from grader.judge.channels.base import (
    CannotTell,
    Difference,
    Outcomes,
    Sides,
    StepRun,
    asked_of_the_hook,
)
from grader.judge.channels.ending import output_and_message
from grader.judge.channels.texts import MOST_OUTPUT, in_words, round_the_difference, text_difference
from grader.judge.faults import EXTRA_OUTPUT, WRONG_FORM, WRONG_OUTPUT
from grader.judge.lines import LineDifference, first_difference
from grader.values import shortened, shown


def compare(step: StepRun) -> Outcomes:
    check, seen = step.check, step.seen
    output = output_and_message(check, seen)[0]
    if check.lines is None:
        if output and not (check.printed and output_lines(output) == output_lines(check.printed)):
            yield StrayOutput(step, (EXTRA_OUTPUT,))
        return
    if seen.ends_script and seen.printed:  # The student's own code has printed, round the boxes.
        if not first_difference(check.lines, seen.output, step.problem.compare):
            return  # Whoever did the printing, the whole output is right.
        yield StrayOutput(step, (EXTRA_OUTPUT,))
    line = text_difference(step, check.lines, output)
    given = "\n".join(output_lines(output))
    if step.same and check.lines and not check.has_value and given != check.output:
        is_same = asked_of_the_hook(step, check.output, given)
        if isinstance(is_same, CannotTell):
            yield is_same
        line = None if is_same else line or first_difference(check.lines, output)
        line = line and line._replace(is_slip=False)
    if line:
        yield ScreenDifference(step, (WRONG_FORM if line.is_slip else WRONG_OUTPUT,), line)


@dataclass(frozen=True)
class ScreenDifference(Difference):
    line: LineDifference

    kind = "wrong_output"
    title = "The output is wrong"

    def sentence(self) -> str:
        which, expected = f"Line {self.line.line_index + 1} of the output", self.line.expected
        if expected and expected.call is not None:
            args = self.step.case.calls[expected.call].args
            texts = [arg for arg in args if isinstance(arg, str)]
            which = f"The line for {', '.join(texts)}" if texts else which
        return self.step.opened(in_words(self.line, which, "the output"))

    def sides(self) -> Sides:
        problem, _, check, seen, *_ = self.step
        printed = seen.answer or seen.printed
        texts = round_the_difference(problem.compare, self.line, check.output, printed)
        return Sides(*texts, is_text=True)


@dataclass(frozen=True)
class StrayOutput(Difference):
    kind = "extra_output"
    title = "Prints something of its own"
    rank = 3

    def sentence(self) -> str:
        printed = shown(self.step.seen.printed.rstrip(), 60)
        return f"{self.step.subject} printed {printed}, and should print nothing."

    def sides(self) -> Sides:
        return Sides("", shortened(self.step.seen.printed.rstrip(), MOST_OUTPUT))
