"""An answer that the instructor's `holds` hook judges, in the place of the reference's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from grader.cases import output_lines
from grader.judge.channels import CHANNELS, arguments, screen, value
from grader.judge.channels.base import CannotTell, Difference, Outcomes, Sides, StepRun
from grader.judge.channels.texts import MOST_OUTPUT
from grader.judge.faults import WRONG_ANSWER, WRONG_OUTPUT
from grader.judge.prompts import without_prompts
from grader.source.steps import plain_arguments
from grader.suite.guide import HoldsHook
from grader.values import as_plain_data, shortened, shown, untag

Channel = Callable[[StepRun], Outcomes]


def _answering(step: StepRun) -> Channel | None:
    """The channel in which the reference gives its answer. Of several steps, the last gives it."""
    check = step.check
    if step.number < len(step.case.steps) - 1 or not check.returns:
        return None
    if check.has_value:
        return value.compare
    if check.lines:
        return screen.compare
    return arguments.compare if check.after else None


def channels_under(hook: HoldsHook, step: StepRun) -> Sequence[Channel]:
    answering = _answering(step)
    return [partial(_compare, hook) if each is answering else each for each in CHANNELS]


def asked(step: StepRun) -> tuple[Any, list[Any]] | None:
    """The reference's answer and the hook's other arguments, if the hook is to judge this step."""
    check, channel = step.check, _answering(step)
    if step.case.runs_script:
        args = step.case.setting.stdin.splitlines()
    elif step.is_statement:
        args = plain_arguments(step.case.steps[step.number].text) or []
    else:
        args = check.args
    if channel is value.compare:
        return _plain(check.accepted[0]), args
    if channel is screen.compare:
        return check.output, args
    return (_changed(step, check.after), args) if channel else None


def _plain(tagged: str) -> Any:
    return as_plain_data(untag(tagged))


def _changed(step: StepRun, after: str | None) -> Any:
    """Of the arguments afterwards, the first that the reference changes."""
    before, left = step.check.args, _plain(after or step.check.given)
    theirs = zip(before, _plain(step.check.after or ""), strict=True)
    place = next((n for n, (old, new) in enumerate(theirs) if old != new), 0)
    return left[place] if isinstance(left, list) and place < len(left) else None


def _answers(step: StepRun) -> list[Any]:
    """The program's. Output may be read with or without the prompts that it has printed."""
    seen, channel = step.seen, _answering(step)
    if channel is value.compare:
        return [_plain(seen.value)]
    if channel is arguments.compare:
        return [_changed(step, seen.after)]
    output = seen.compared_output
    bare = without_prompts(output, seen.reads, step.habits, step.check, step.problem.compare)
    return ["\n".join(output_lines(each)) for each in dict.fromkeys([bare, output])]


def _compare(hook: HoldsHook, step: StepRun) -> Outcomes:
    question, answers = asked(step), _answers(step)
    assert question
    expected, args = question
    try:
        said = [hook(expected, answer, args) for answer in answers]
    except Exception as error:
        what = f"{type(error).__name__}: {shortened(str(error), 200)}"
        yield CannotTell(f'The "holds" hook failed on this program\'s answer, with {what}.')
        return
    if all(said):
        is_printed = _answering(step) is screen.compare
        answer = shortened(answers[0], MOST_OUTPUT) if is_printed else shown(answers[0])
        yield Objection(step, (WRONG_OUTPUT if is_printed else WRONG_ANSWER,), said[0], answer)


@dataclass(frozen=True)
class Objection(Difference):
    said: str
    answer: str

    kind = "unmet_rule"
    title = "A wrong answer"

    def sentence(self) -> str:
        if WRONG_OUTPUT in self.faults:
            return f"{self.step.opened('The output is not right.')} {self.said}"
        return f"{self.step.subject} gave {shortened(self.answer, 120)}. {self.said}"

    def sides(self) -> Sides:
        return Sides(self.said, self.answer)
