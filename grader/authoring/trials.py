"""Scores programs for `verify`, in the same sandbox as students', with no explanations."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from grader.assignment.suite import Problem
from grader.errors import UnusableError
from grader.grading.examiner import judged
from grader.grading.pool import all_cores, in_parallel
from grader.run.launcher import SandboxError
from grader.run.policy import Sandbox
from grader.run.program import prepare
from grader.run.runner import Runner


class Trial(NamedTuple):
    faults: tuple[str, ...]
    points: Fraction
    missing_module: str | None = None


def _try(runner: Runner, problem: Problem, text: str) -> Trial:
    try:
        verdicts, score = judged(runner, problem, prepare(problem, text))
    except SyntaxError:
        return Trial(("syntax_error",), Fraction(0))
    except SandboxError as error:
        raise UnusableError(f"{error} Run `grader doctor`.") from error
    faults = {fault for verdict in verdicts for fault in verdict.faults} - {"unrun"}
    errors = (verdict.outcome.error for verdict in verdicts if verdict.outcome.error)
    missing = next((e.message for e in errors if e.type_name == "ModuleNotFoundError"), None)
    return Trial(tuple(sorted(faults)), score.points, missing)


@contextmanager
def _trying(problem: Problem, sandbox: Sandbox) -> Iterator[Callable[[str], Trial]]:
    with Runner(sandbox) as runner:
        yield partial(_try, runner, problem)


def try_all(problem: Problem, texts: Sequence[str], sandbox: Sandbox) -> list[Trial]:
    trials = dict(in_parallel(partial(_trying, problem, sandbox), texts, all_cores()))
    if None in trials.values():
        raise UnusableError("A worker died while verifying. Run `grader doctor`.")
    return [trial for _, trial in sorted(trials.items()) if trial]
