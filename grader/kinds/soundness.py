"""Refuses a compiled problem that could pass wrong work, or fail right work."""

from collections.abc import Iterator

from grader.assignment.fields import mistake_at
from grader.cases import Check, spread
from grader.suite.guide import Guide
from grader.suite.records import Problem
from grader.suite.reference import Reference
from grader.values import shown, untag

_ANSWERS_TRIED = 20


def refuse_if_unsound(problem: Problem, reference: Reference) -> None:
    for complaint in _complaints(problem, reference):
        raise mistake_at(reference.bundle, reference.spec.place, f"in {problem.id}, {complaint}")


def _complaints(problem: Problem, reference: Reference) -> Iterator[str]:
    checks = [check for case in problem.cases for check in case.checks]
    has_steps = any(case.action == "statement" for case in problem.cases)
    if not (has_steps or any(_asks_something(problem, check) for check in checks)):
        what = "number" if problem.compare.only_numbers else "answer"
        yield (
            f"the reference gives no {what} on any case, so no check could fail. "
            "Make it return, print or write something, or give cases on which it does."
        )
    yield from _about_arguments(problem, checks)
    has_calls = any(case.action == "call" for case in problem.cases)
    if not has_calls and any(item.checks == "state" for item in problem.rubric):
        yield '"checks: state" could not fail without calls of a "function". Add some.'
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
        untag(check.plain or check.accepted[0]) if check.has_value else check.output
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
