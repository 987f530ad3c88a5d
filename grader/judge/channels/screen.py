"""What a step prints. It is part of the answer, or else it should not be there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.cases import Line, exact_lines, output_lines
from grader.judge.channels.base import (
    CannotTell,
    Difference,
    Outcomes,
    Sides,
    StepRun,
    asked_of_the_hook,
)
from grader.judge.channels.figure import charts_in
from grader.judge.channels.texts import MOST_OUTPUT, in_words, round_the_difference, text_difference
from grader.judge.faults import EXTRA_OUTPUT, OTHER_MESSAGE, WRONG_FORM, WRONG_OUTPUT
from grader.judge.lines import LineDifference, first_difference, lines_match
from grader.judge.prompts import on_the_screen, without_prompts
from grader.run.inside.paper import INK
from grader.suite.records import without_file_names
from grader.values import shortened, shown

MOST_MESSAGE_LINES = 3


class _Screens(NamedTuple):
    """The reference's and the program's, as they are held against each other."""

    lines: Sequence[Line]
    output: str

    @property
    def expected(self) -> str:
        return "\n".join(line.accepted[0] for line in self.lines)


def compare(step: StepRun) -> Outcomes:
    check, seen, rules = step.check, step.seen, step.problem.compare
    has_exit_text = check.exits == "failure" and rules.messages != "ignore"
    if check.lines is None and not (has_exit_text and check.message):
        if (
            _output(step)
            and all(each.output.strip() for each in _ways_to_read(step))
            and (output_lines(_output(step)) != output_lines(check.printed))
        ):
            yield StrayOutput(step, (EXTRA_OUTPUT,))
        return
    if seen.ends_script and seen.printed:  # The student's own code has printed, round the boxes.
        if not first_difference(check.lines or (), seen.output, rules):
            return  # Whoever did the printing, the whole output is right.
        yield StrayOutput(step, (EXTRA_OUTPUT,))
    if check.reads and seen.reads:
        theirs, ours = (
            on_the_screen(check.printed, check.reads),
            on_the_screen(_output(step), seen.reads),
        )
        if not first_difference(*_with_exit_text(step, theirs, ours), rules):
            return
    found = [(each, text_difference(step, *each)) for each in _ways_to_read(step)]
    screens, line = min(found, key=lambda each: _distance(*each))
    given = "\n".join(output_lines(screens.output))
    if step.same and check.lines and not check.has_value and given != screens.expected:
        is_same = asked_of_the_hook(step, screens.expected, given)
        if isinstance(is_same, CannotTell):
            yield is_same
        line = None if is_same else line or first_difference(*screens)
        line = line and line._replace(is_slip=False)
    if line:
        fault = OTHER_MESSAGE if _is_only_a_message(step, screens) else WRONG_OUTPUT
        yield ScreenDifference(step, (WRONG_FORM if line.is_slip else fault,), line, screens)


def _output(step: StepRun) -> str:
    return step.seen.answer if step.seen.ends_script else step.seen.printed


def _ways_to_read(step: StepRun) -> Iterator[_Screens]:
    """Without the program's prompts, if it has read anything, and then just as it printed."""
    check, reads, output = step.check, step.seen.reads, _output(step)
    if reads:
        theirs = on_the_screen(check.printed, check.reads, has_prompts=False)
        ours = without_prompts(output, reads, step.habits, check, step.problem.compare)
        yield _with_exit_text(step, theirs if check.reads else None, ours)
    yield _with_exit_text(step, None, output)


def _with_exit_text(step: StepRun, expected: str | None, output: str) -> _Screens:
    """The text given to `sys.exit` is on the screen too. None stands for the check's own lines."""
    check, seen = step.check, step.seen
    lines = (check.lines or ()) if expected is None else exact_lines(expected)
    if check.exits != "failure" or not (seen.is_failure and seen.error):
        return _Screens(lines, output)
    given, said = output_lines(output), seen.error.message
    if step.problem.compare.messages != "ignore":
        given *= check.lines is not None or not said  # Its other prints cost nothing here.
        return _Screens((*lines, *exact_lines(check.message)), "\n".join([*given, said]))
    # Either program may print its message, and then exit with a number.
    if check.message and not said and len(given) <= len(lines) + MOST_MESSAGE_LINES:
        given = given[: len(lines)]
    elif said and not check.message and len(given) < len(lines) <= len(given) + MOST_MESSAGE_LINES:
        lines = lines[: len(given)]
    return _Screens(lines, "\n".join(given))


def _distance(screens: _Screens, line: LineDifference | None) -> tuple[bool, bool, int]:
    surplus = len(output_lines(screens.output)) - len(screens.lines)
    return bool(line), bool(line and not line.is_slip), abs(surplus)


def _is_only_a_message(step: StepRun, screens: _Screens) -> bool:
    """Whether the answer is a file or a drawing, and no wrong result is printed beside it."""
    if not screens.lines and (INK in dict(step.check.captured) or charts_in(step.check.captured)):
        return True
    messages, rules = step.problem.messages, step.problem.compare
    if messages is None or step.is_statement or not step.check.written:
        return False
    given = output_lines(screens.output)[:MOST_OUTPUT]
    results = [
        line
        for line in screens.lines
        if without_file_names(line.accepted[0], step.check) not in messages
    ]
    absent = [line for line in results if not any(lines_match(x, line, rules) for x in given)]
    is_extra = (not any(lines_match(x, line, rules) for line in screens.lines) for x in given)
    return not absent or (len(absent) == 1 and not any(is_extra))


@dataclass(frozen=True)
class ScreenDifference(Difference):
    line: LineDifference
    screens: _Screens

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
        expected, output = self.screens.expected, self.screens.output or self.step.seen.printed
        texts = round_the_difference(self.step.problem.compare, self.line, expected, output)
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
