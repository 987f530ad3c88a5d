"""Scores programs for `verify`, in the same sandbox as students', with no explanations."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from grader.errors import GraderError
from grader.grading.attempt import best_attempts
from grader.grading.style import with_style
from grader.intake.records import Source
from grader.kinds.loading import Assignment
from grader.kinds.tested.outcomes import WEAK_TESTS
from grader.processes import all_cores, in_parallel
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.suite.records import Problem


class Trial(NamedTuple):
    faults: tuple[str, ...]
    points: Fraction
    missing_module: str | None = None
    missed: tuple[str, ...] = ()  # by a file of tests: the wrong versions that pass it


def _try(runner: Runner, assignment: Assignment, problem: Problem, source: Source) -> Trial:
    readings = problem.kind.readings(source)
    try:
        done, _ = best_attempts(runner, problem, readings, lambda: assignment.guides[problem.id])
    except SyntaxError:
        return Trial(("syntax_error",), Fraction(0))
    faults = {fault for verdict in done.faulty for fault in verdict.faults} - {"unrun"}
    faults |= {"breaks_rule"} if done.breaches else set()
    done, of_style = with_style(problem, source, done)
    faults |= {f"style, line {found.line}: {found.title}" for found in of_style}
    errors = [verdict.observation.error for verdict in done.faulty]
    errors += done.session.passed_over.values() if faults else ()
    missing = next((e.message for e in errors if e and e.type_name == "ModuleNotFoundError"), None)
    missed = tuple(v.check.printed for v in done.faulty if WEAK_TESTS in v.faults)
    return Trial(tuple(sorted(faults)), done.score.points, missing, missed)


@contextmanager
def _trying(
    assignment: Assignment, problem: Problem, sandbox: Sandbox
) -> Iterator[Callable[[Source], Trial]]:
    with Runner(sandbox) as runner:
        yield partial(_try, runner, assignment, problem)


def try_all(
    assignment: Assignment, problem: Problem, sources: Sequence[Source], sandbox: Sandbox
) -> list[Trial]:
    setup = partial(_trying, assignment, problem, sandbox)
    trials = dict(in_parallel(setup, sources, all_cores()))
    if None in trials.values():
        raise GraderError("A worker died while verifying. Run `grader doctor`.")
    return [trial for _, trial in sorted(trials.items()) if trial]
