"""Second calls and second objects, which show whether a program keeps what it should not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from grader.cases import Case, spread
from grader.source.steps import with_other_variables
from grader.suite.cases_from import statement
from grader.suite.records import Problem

MOST_NAMED, MOST_GENERATED = 30, 8


def ways_to_repeat(problem: Problem) -> Iterator[tuple[Case, ...]]:
    """Each case after itself, and after another. They keep their checks, and add none."""
    alike: defaultdict[object, list[Case]] = defaultdict(list)
    for case in (*spread(problem.generated, MOST_GENERATED), *spread(problem.named, MOST_NAMED)):
        if not case.runs_script:
            # A program may rightly keep what it has read, so the files stay the same.
            alike[case.action, case.hidden, case.setting.files].append(case)
    # Two cases side by side would share one turtle or one figure, as they would one input.
    draws = problem.draws or problem.kind.draws_charts
    for cases in alike.values():
        for number, case in enumerate(cases):
            for other in (case, cases[number - 1])[: len(cases)]:
                is_shared = draws or case.setting.stdin or other.setting.stdin
                if case.action == "statement" and not is_shared:
                    yield (_interleaved(other, case, problem.kind.settable),)
                if case.action == "call" or not case.setting.is_bare:
                    yield other._replace(start="reloaded"), case._replace(start="again")


def _interleaved(first: Case, second: Case, settable: Sequence[str]) -> Case:
    """Two objects live side by side, or a constructor that resets what they share would hide it."""
    texts = with_other_variables([step.text for step in second.steps], settable)
    ours = zip(first.steps, first.checks, strict=True)
    theirs = zip(map(statement, texts), second.checks, strict=True)
    steps, checks = zip(*filter(None, chain(*zip_longest(ours, theirs))), strict=True)
    return first._replace(steps=steps, checks=checks, start="reloaded")
