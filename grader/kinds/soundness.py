"""Refuses a compiled problem that could pass wrong work, or fail right work."""

from collections.abc import Iterator
from itertools import chain

from grader.assignment.fields import mistake_at
from grader.cases import Case, Check, spread
from grader.judge.channels import figure
from grader.judge.channels.value import looked_into
from grader.judge.judging import Judge
from grader.judge.sameness import Sameness
from grader.judge.text import numbers_in
from grader.run.policy import Trust
from grader.run.runner import Runner
from grader.run.session import Session
from grader.source.starters import skeleton
from grader.source.steps import outermost_call
from grader.suite.guide import Guide
from grader.suite.records import Problem
from grader.suite.reference import Reference
from grader.tagging import OPAQUE
from grader.values import as_plain_data, shown, untag

_ANSWERS_TRIED = 20


def refuse_if_unsound(problem: Problem, reference: Reference, runner: Runner) -> None:
    for complaint in chain(
        _complaints(problem, reference), _about_evidence(problem, reference, runner)
    ):
        raise mistake_at(reference.bundle, reference.spec.place, f"in {problem.id}, {complaint}")


def _about_evidence(problem: Problem, reference: Reference, runner: Runner) -> Iterator[str]:
    """Whether a program that does none of the work would get full marks."""
    cases = problem.cases
    if any(case.is_played for case in cases):
        return  # No one answer passes such a case.
    if all(case.action != "statement" or _is_one_call(case, problem) for case in cases):
        answers = (_answer_of(case, problem) for case in cases)
        first = next(answers)
        if all(each == first for each in answers) and len(set(map(_asked, cases))) > 1:
            yield (
                "the cases differ but the reference's answers do not, so a program that ignores "
                "its input would pass. Add a case with another answer. If the program asks again "
                'until it is content, add one whose input runs out, with "raises: EOFError".'
            )
    elif not any(_shows_work(problem, check) for case in cases for check in case.checks):
        hollow = "\n".join(skeleton(reference.source.text, problem.kind.names))
        program = next(problem.kind.readings(reference.source._replace(text=hollow))).program
        runs = Session(runner, program._replace(trust=Trust()), problem.limits).run(cases)
        if not any(verdict.faults for verdict in map(Judge(problem).whole_case, cases, runs)):
            yield "code that does nothing would pass every step. Add a step that gives a value."


def _asked(case: Case) -> object:
    """A script that reads nothing has a fixed output, whatever is typed."""
    is_unread = case.runs_script and not (case.calls or case.checks[-1].reads)
    return (case._replace(setting=case.setting._replace(stdin="")) if is_unread else case).question


def _is_one_call(case: Case, problem: Problem) -> bool:
    return len(case.steps) == 1 and outermost_call(case.steps[0].text) in problem.kind.names


def _answer_of(case: Case, problem: Problem) -> list[object]:
    """All that a program has to get right in it."""
    rules = problem.compare
    return [
        (
            check.accepted[:1],
            None if rules.arguments == "either" else check.after,
            numbers_in(check.output) if rules.only_numbers else check.output,
            (check.raises, check.exits, check.captured),
            check.message
            if rules.messages == "exact" or (check.exits and not rules.messages)
            else "",
        )
        for check in case.checks
    ]


def _shows_work(problem: Problem, check: Check) -> bool:
    is_object = "".join(check.accepted[:1]).startswith('{"instance":')
    return _asks_something(problem, check) and not is_object


def _complaints(problem: Problem, reference: Reference) -> Iterator[str]:
    checks = [check for case in problem.cases for check in case.checks]
    has_steps = any(case.action == "statement" for case in problem.cases)
    has_talk = any(case.talk for case in problem.cases)
    if not (has_steps or has_talk or any(_asks_something(problem, check) for check in checks)):
        what = "number" if problem.compare.only_numbers else "answer"
        yield (
            f"the reference gives no {what} on any case, so no check could fail. "
            "Make it return, print or write something, or give cases on which it does."
        )
    yield from _about_objects(problem)
    yield from (each for check in checks for each in figure.complaints(check.captured))
    yield from _about_arguments(problem, checks)
    has_calls = not all(case.runs_script for case in problem.cases)
    if not has_calls and any(item.checks == "state" for item in problem.rubric):
        yield '"checks: state" could not fail without calls or steps. Add some.'
    ends = [case.checks[-1] for case in problem.cases]
    unmeant = (end for end in ends if end.raises not in reference.raised_on_purpose)
    if all(end.raises for end in ends) and (example := next(unmeant, None)):
        yield (
            f"the reference fails on every case, with {example.raises}: {example.message}. "
            'Mend it or the cases. If that is meant, give a case "raises".'
        )
    if problem.compare.has_hook:
        yield from _about_the_hook(reference, checks)


def _asks_something(problem: Problem, check: Check) -> bool:
    """Whether a program that does nothing would fail it."""
    output = check.output
    is_read = any(map(str.isdigit, output)) if problem.compare.only_numbers else output
    changes = check.after and problem.compare.arguments != "either"
    has_value = check.accepted and "null" not in check.accepted
    return bool(
        has_value
        or changes
        or is_read
        or check.raises
        or check.exits == "failure"
        or check.captured
    )


def _about_objects(problem: Problem) -> Iterator[str]:
    for case in problem.cases:
        for number, check in enumerate(case.checks):
            for tagged in (*check.accepted[: check.returns], check.after or ""):
                if OPAQUE in tagged or '{"instance":' in tagged:
                    sameness = Sameness(problem.compare, looked_into(case, number))
                    if unknown := sameness.of(untag(tagged), untag(tagged))[1]:
                        step = case.steps[min(number, len(case.steps) - 1)]
                        call = step.text + "(...)" * (step.action == "call")
                        yield (
                            f"the answer to {call} cannot be compared: {unknown}. Write steps "
                            f'that begin "result = {call}", and then look at what matters in it.'
                        )


def _about_arguments(problem: Problem, checks: list[Check]) -> Iterator[str]:
    wanted = problem.compare.arguments
    changes = any(check.after for check in checks)
    returns = any(check.after and check.accepted[0] != "null" for check in checks)
    if returns and not wanted:
        yield (
            "the reference both changes its arguments and returns a value. Say whether students "
            'must too, with "arguments: changed" or "arguments: either".'
        )
    if wanted == "unchanged" and changes:
        yield '"arguments" is unchanged, but the reference changes them. Let it work on a copy.'
    if wanted == "changed" and not changes:
        yield '"arguments" is changed, but the reference never changes them. Add a case for that.'


def _about_the_hook(reference: Reference, checks: list[Check]) -> Iterator[str]:
    same = Guide(reference.bundle, reference.spec.hooks, {}).same
    answers = [
        as_plain_data(untag(check.accepted[0])) if check.has_value else check.output
        for check in spread([c for c in checks if c.returns or not c.accepted], _ANSWERS_TRIED)
    ]

    def accepts(expected: object, actual: object) -> bool:
        try:
            return same(expected, actual)
        except Exception as error:
            what = f"failed on the reference's own answers {shown(expected)} and {shown(actual)}"
            raise reference.bundle.blame(error, reference.spec.hooks["same"].file, what) from error

    rows = [[accepts(one, other) for other in (*answers, None, "")] for one in answers]
    if rows and not any(row[number] for number, row in enumerate(rows)):
        yield '"same" accepts none of the reference\'s own answers. Give it (expected, actual).'
    elif rows and all(map(all, rows)):
        yield '"same" accepts every answer, so no check could fail. Make it return False for some.'
