"""The value that a call returns, or that a statement gives."""

from dataclasses import dataclass

from grader.cases import Check
from grader.judge.answers import AnswerMatch, match_answer, same_classes
from grader.judge.channels.base import (
    CannotTell,
    Difference,
    Outcomes,
    Sides,
    StepRun,
    asked_of_the_hook,
)
from grader.judge.faults import FLOAT_FOR_INT, WRONG_ANSWER, WRONG_TYPE
from grader.run.observations import Observation, without_addresses
from grader.suite.records import Problem
from grader.tagging import EXITED, MAX_CHARACTERS, TOO_LARGE, raised
from grader.values import from_the_difference, shortened, shown, untag

MOST_ANSWER = 400
_NO_ANSWER = {
    "timeout": "no answer within the time limit",
    "memory": "no answer: it ran out of memory",
    "output_limit": "no answer: it printed too much",
    "exited_early": "no answer: the program ended",
    "died": "no answer: the program ended",
}


def compare(step: StepRun) -> Outcomes:
    if not (step.check.accepted and step.check.returns):
        return
    match = _match(step)
    if isinstance(match, CannotTell):
        yield match
        return
    faults = [f"key:{key}" for key in match.wrong_keys] + [WRONG_ANSWER] * (match.answer is None)
    faults += [WRONG_TYPE] * match.wrong_type + [FLOAT_FOR_INT] * match.float_for_int
    if faults:
        yield ValueDifference(step, tuple(faults), match.answer)


def _match(step: StepRun) -> AnswerMatch | CannotTell:
    problem, _, check, seen, *_ = step
    if step.only_returns_none and "null" not in check.accepted:
        return AnswerMatch(None)
    given, wanted = seen.plain or seen.value, check.plain or check.accepted[0]
    if step.same and wanted not in (given, "null"):
        is_same = asked_of_the_hook(step, untag(wanted), untag(given))
        if isinstance(is_same, CannotTell):
            return is_same
        return AnswerMatch(check.accepted[0] if is_same else None)
    if check.plain:  # Such as a Fraction, whose tag says only what class it is of.
        match = match_answer(given, (wanted,), (), (), problem.compare)
        is_other_class = match.wrong_type or not same_classes(seen.value, check.accepted[0])
        return AnswerMatch(check.accepted[0], is_other_class) if match.answer else match
    graded_keys = tuple(str(item.subject) for item in problem.rubric if item.checks == "key")
    rules = check.accepted, problem.key_order, graded_keys, problem.compare
    match = match_answer(seen.value, *rules)
    if match.answer is None and seen.plain:
        match = match_answer(seen.plain, *rules)
        # Nearly any text would pass for None, and an object's is no attempt at that.
        is_meant = match.answer is not None and (match.answer != "null" or seen.plain == '"None"')
        return AnswerMatch(match.answer, True, match.wrong_keys) if is_meant else AnswerMatch(None)
    return match


@dataclass(frozen=True)
class ValueDifference(Difference):
    stands_for: str | None  # the accepted answer that the value is in a wrong form, if any

    kind = "wrong_answer"

    @property
    def title(self) -> str:
        return "Part of the answer is wrong" if self.stands_for else "A wrong answer"

    def sentence(self) -> str:
        expected, actual, *_ = self.sides()
        gave, give = ("gave", "give") if self.step.is_statement else ("returned", "return")
        return f"{self.step.subject} {gave} {actual}, but it should {give} {expected}."

    def sides(self) -> Sides:
        return Sides(*answers_of(self.step.problem, self.step.check, self.step.seen))


def answer_text(problem: Problem, tagged: str, plain: str = "", limit: int = MOST_ANSWER) -> str:
    if tagged == EXITED:
        return "no answer: the program ends"
    if tagged.startswith(raised("")[:-2]):
        return str(untag(tagged).type_name).replace("raised", "raises", 1)
    if plain not in ("", tagged, TOO_LARGE):
        return f"{shown(untag(tagged), 120)}, holding {shown(untag(plain), limit)}"
    return without_addresses(shown(untag(tagged), limit, problem.key_order))


def answers_of(problem: Problem, check: Check, seen: Observation) -> tuple[str, str]:
    """The expected answer and the actual one. Long ones are cut so that what differs is in view."""
    expected = answer_text(problem, check.accepted[0], check.plain, MAX_CHARACTERS)
    if seen.stop:
        return shortened(expected, MOST_ANSWER), actual_text(problem, seen)
    actual = answer_text(problem, seen.value, seen.plain, MAX_CHARACTERS)
    return from_the_difference(expected, actual, MOST_ANSWER)


def actual_text(problem: Problem, observation: Observation) -> str:
    if observation.stop in _NO_ANSWER:
        return _NO_ANSWER[observation.stop]
    if observation.stop:
        return observation.error.type_name if observation.error else "no answer"
    return answer_text(problem, observation.value, observation.plain)
