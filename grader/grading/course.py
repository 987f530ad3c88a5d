"""Grades a class: what the cache holds is kept, and the rest goes to the cores or the cluster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

from grader.errors import UnusableError
from grader.grading.cache import Cache
from grader.grading.examiner import Examined, Examiner, Gradable, Task, grader_error, unexamined
from grader.grading.pool import in_parallel
from grader.grading.students import student_result, weakest
from grader.intake.records import Source, Submission
from grader.results import Containment, StudentResult
from grader.run.launcher import SandboxError
from grader.run.policy import Sandbox
from grader.run.runner import Runner


class Settings(NamedTuple):
    sandbox: Sandbox
    jobs: int
    cache: Cache | None = None
    cluster: str | None = None
    require_sandbox: bool = False


def local_containment(assignment: Gradable, sandbox: Sandbox, required: bool) -> Containment:
    with Runner(sandbox) as runner:
        try:
            level = runner.containment(assignment.suite.problems[0].limits)
        except SandboxError as error:
            raise UnusableError(f"{error} Run `grader doctor`.") from error
    if required and level != "full":
        raise UnusableError(
            f'The containment here is "{level}", and --require-sandbox asks for "full". '
            "`grader doctor` shows which layer is missing."
        )
    return level


@contextmanager
def _examining(assignment: Gradable, sandbox: Sandbox) -> Iterator[Callable[[Task], Examined]]:
    with closing(Examiner(assignment, sandbox)) as examiner:
        yield examiner.examine


def _examine_all(
    assignment: Gradable, tasks: Sequence[Task], settings: Settings
) -> Iterator[tuple[int, Examined | None]]:
    if not tasks:
        return iter(())
    if settings.cluster:
        from grader.grading.cluster import on_cluster

        return on_cluster(
            settings.cluster, assignment, settings.sandbox, tasks, settings.require_sandbox
        )
    return in_parallel(partial(_examining, assignment, settings.sandbox), tasks, settings.jobs)


def grade_class(
    assignment: Gradable,
    submissions: Sequence[Submission],
    reports: dict[str, str],
    settings: Settings,
    advance: Callable[[int], None],
) -> tuple[list[StudentResult], Containment, int]:
    """The automatic results, the weakest containment used, and how many came from the cache."""
    suite, cache = assignment.suite, settings.cache
    if settings.require_sandbox and not settings.cluster:
        local_containment(assignment, settings.sandbox, required=True)
    problems = {problem.id: problem for problem in suite.problems}
    done: dict[tuple[str, str], Examined] = {}
    owners, tasks, keys = [], [], []
    for submission in submissions:
        for problem in suite.problems:
            work = submission.work.get(problem.id)
            if not isinstance(work, Source):
                done[submission.id, problem.id] = Examined(unexamined(problem, work), None)
                continue
            key = (
                cache.key(suite.digest, problem.id, work, settings.sandbox.portable)
                if cache
                else ""
            )
            entry = cache.get(key) if cache else None
            if entry and (entry[1] == "full" or not settings.require_sandbox):
                done[submission.id, problem.id] = Examined(*entry)
            else:
                owners.append(submission.id)
                tasks.append(Task(problem.id, work))
                keys.append(key)
    reused = sum(examined.containment is not None for examined in done.values())
    advance(len(done))
    for index, examined in _examine_all(assignment, tasks, settings):
        problem_id, source = tasks[index]
        examined = examined or grader_error(
            problems[problem_id], source, "The worker that graded this died."
        )
        if cache and examined.result["score"] is not None:
            cache.put(keys[index], examined)
        done[owners[index], problem_id] = examined
        advance(1)
    students = [
        student_result(
            s, [done[s.id, problem].result for problem in problems], suite, reports[s.id]
        )
        for s in submissions
    ]
    levels = {examined.containment for examined in done.values() if examined.containment}
    return (
        students,
        weakest(levels or [local_containment(assignment, settings.sandbox, False)]),
        reused,
    )
