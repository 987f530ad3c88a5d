"""The value that a call returns, or that a statement gives."""

from dataclasses import dataclass

from grader.cases import Case, Check
from grader.judge.answers import AnswerMatch, match_answer
from grader.judge.channels.base import (
    CannotTell,
    Difference,
    Outcomes,
    Sides,
    StepRun,
    asked_of_the_hook,
)
from grader.judge.faults import FLOAT_FOR_INT, WRONG_ANSWER, WRONG_FORM, WRONG_TYPE
from grader.judge.sameness import EVERY_OBJECT, Sameness
from grader.judge.tables import side_by_side
from grader.run.observations import Observation, without_addresses
from grader.source.steps import is_part_of, names_needed, outermost_call
from grader.suite.records import Problem
from grader.tagging import EXITED, MAX_CHARACTERS, raised
from grader.values import (
    Instance,
    Table,
    as_plain_data,
    from_the_difference,
    shortened,
    shown,
    untag,
)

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
    faults += [WRONG_FORM] * match.is_slip
    if faults:
        yield ValueDifference(step, tuple(faults), match.answer)


def _match(step: StepRun) -> AnswerMatch | CannotTell:
    problem, case, check, seen, number, *_ = step
    if step.only_returns_none and "null" not in check.accepted:
        return AnswerMatch(None)
    if step.same and check.accepted[0] not in (seen.value, "null"):
        answers = (as_plain_data(untag(each)) for each in (check.accepted[0], seen.value))
        is_same = asked_of_the_hook(step, *answers)
        if isinstance(is_same, CannotTell):
            return is_same
        return AnswerMatch(check.accepted[0] if is_same else None)
    graded_keys = tuple(str(item.subject) for item in problem.rubric if item.checks == "key")
    rules = check.accepted, problem.key_order, graded_keys, problem.compare
    match = match_answer(seen.value, *rules)
    if match.unknown:
        match = match_answer(seen.value, *rules, looked_into(case, number))
    return cannot_compare(step, match.unknown) if match.unknown else match


def cannot_compare(step: StepRun, unknown: str) -> CannotTell:
    return CannotTell(
        f"{step.subject} gave an object that cannot be compared with the reference's: {unknown}. "
        "Mark it by hand, or let steps give the object a name and look at what matters in it."
    )


def looked_into(case: Case, number: int) -> frozenset[str]:
    """The variables that later steps look into. If one repeats this step, that is any object."""
    if case.action != "statement":
        return frozenset()
    later = zip(case.steps[number + 1 :], case.checks[number + 1 :], strict=True)
    looks = [step.text for step, check in later if check.has_value or check.lines]
    is_repeated = any(is_part_of(case.steps[number].text, look) for look in looks)
    # A step that only makes an object which shows nothing asks no more than that it can be made.
    made = untag(case.checks[number].accepted[0])
    is_only_made = (
        isinstance(made, Instance)
        and not (made.texts or made.fields)
        and outermost_call(case.steps[number].text) == made.type_name
    )
    return frozenset([EVERY_OBJECT] if is_repeated or is_only_made else names_needed(looks))


@dataclass(frozen=True)
class ValueDifference(Difference):
    stands_for: str | None  # the accepted answer that the value is in a wrong form, if any

    kind = "wrong_answer"

    @property
    def title(self) -> str:
        return "Part of the answer is wrong" if self.stands_for else "A wrong answer"

    def sentence(self) -> str:
        problem, _, check, seen, *_ = self.step
        gave, give = ("gave", "give") if self.step.is_statement else ("returned", "return")
        ours, theirs = untag(seen.value), untag(check.accepted[0])
        if isinstance(ours, Table) and isinstance(theirs, Table):
            if ours.type_name != theirs.type_name:
                return (
                    f"{self.step.subject} {gave} a {ours.type_name}, and not a {theirs.type_name}."
                )
            if place := Sameness(problem.compare).table_difference(ours, theirs):
                return f"{self.step.subject} {gave} a {ours.type_name}, but {place}."
        expected, actual, *_ = self.sides()
        return f"{self.step.subject} {gave} {actual}, but it should {give} {expected}."

    def sides(self) -> Sides:
        problem, _, check, seen, *_ = self.step
        ours, theirs = untag(seen.value), untag(check.accepted[0])
        are_tables = isinstance(ours, Table) and isinstance(theirs, Table)
        are_alike = are_tables and ours.type_name == theirs.type_name
        if are_alike and Sameness(problem.compare).table_difference(ours, theirs):
            return Sides(*side_by_side(theirs, ours, problem.compare), f"The {ours.type_name}")
        return Sides(*answers_of(problem, check, seen))


def answer_text(problem: Problem, tagged: str, limit: int = MOST_ANSWER) -> str:
    if tagged == EXITED:
        return "no answer: the program ends"
    if tagged.startswith(raised("")[:-2]):
        return str(untag(tagged).type_name).replace("raised", "raises", 1)
    return without_addresses(shown(untag(tagged), limit, problem.key_order))


def answers_of(problem: Problem, check: Check, seen: Observation) -> tuple[str, str]:
    """The expected answer and the actual one. Long ones are cut so that what differs is in view."""
    expected = answer_text(problem, check.accepted[0], MAX_CHARACTERS)
    if seen.stop:
        return shortened(expected, MOST_ANSWER), actual_text(problem, seen)
    actual = answer_text(problem, seen.value, MAX_CHARACTERS)
    return from_the_difference(expected, actual, MOST_ANSWER)


def actual_text(problem: Problem, observation: Observation) -> str:
    if observation.stop in _NO_ANSWER:
        return _NO_ANSWER[observation.stop]
    if observation.stop:
        return observation.error.type_name if observation.error else "no answer"
    return answer_text(problem, observation.value)
