"""The one function that grades. The command, the kit, the pytest plugin and CI all call it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from grader.errors import GraderError, UnusableError
from grader.grading.examiner import Examined, Task
from grader.grading.libraries import stamp_of
from grader.grading.manual import with_manual_items
from grader.grading.problem_results import grader_error, without_a_program
from grader.grading.students import heading, report_paths, student_result, weakest
from grader.grading.workers import Workers, in_processes
from grader.intake.records import Source, Submission
from grader.results import OWN_WORK, Containment, Feedback, ProblemResult, Results
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.store.cache import Cache, digest
from grader.suite.guide import Gradable


class Settings(NamedTuple):
    sandbox: Sandbox
    workers: Workers = in_processes(1)
    cache: Cache | None = None
    require_sandbox: bool = False  # of a cached result; the workers see to the others
    feedback: Feedback | None = None
    layout: str = OWN_WORK
    problem_ids: Collection[str] | None = None  # by default, all
    classmates: Sequence[ProblemResult] = ()  # graded earlier; their lines may repair others


class Graded(NamedTuple):
    results: Results  # the automatic ones, before any decision
    from_the_cache: int


def grade(
    assignment: Gradable,
    submissions: Sequence[Submission],
    settings: Settings,
    advance: Callable[[int], object] = int,
) -> Graded:
    """`advance` is told how many more problems are done."""
    suite, cache, chosen = assignment.suite, settings.cache, settings.problem_ids
    problems = {p.id: p for p in suite.problems if chosen is None or p.id in chosen}
    compiled = {p.id: digest(suite.digest, p) for p in problems.values() if cache}
    launcher = settings.sandbox.portable, settings.sandbox.wasm
    done: dict[tuple[str, str], Examined] = {}
    programs: dict[tuple[str, str], tuple[Task, str]] = {}  # each with its key in the cache
    for submission in submissions:
        for problem in problems.values():
            work = submission.work.get(problem.id)
            if not isinstance(work, Source):
                done[submission.id, problem.id] = Examined(without_a_program(problem, work))
                continue
            key = cache.key(compiled[problem.id], work, launcher) if cache else ""
            programs[submission.id, problem.id] = Task(problem.id, work), key
            if cache and (kept := _still_good(cache.get(key), settings)):
                done[submission.id, problem.id] = kept
    from_the_cache = sum(examined.containment is not None for examined in done.values())
    advance(len(done))
    waiting = [whose for whose in programs if whose not in done]
    tasks = [programs[whose][0] for whose in waiting]
    run = partial(settings.workers, assignment, settings.sandbox)
    for index, examined in run(tasks) if tasks else ():
        task, key = programs[waiting[index]]
        examined = examined or Examined(
            grader_error(problems[task.problem], task.source, "The worker that graded this died.")
        )
        if cache and examined.libraries:
            cache.put(key, examined)
        done[waiting[index]] = examined
        advance(1)
    if settings.layout != OWN_WORK and any(each.result["evidence"] for each in done.values()):
        from grader.grading.classmates import repaired_by_classmates

        graded = {whose: (*entry, done[whose].result) for whose, entry in programs.items()}
        for whose, result in repaired_by_classmates(graded, settings.classmates, run, cache):
            done[whose] = done[whose]._replace(result=result)
    levels = {examined.containment for examined in done.values() if examined.containment}
    if not levels:
        levels = {"none" if tasks else local_containment(assignment, settings.sandbox, False)}
    results = heading(suite, weakest(levels), settings.feedback, settings.layout)
    reports = report_paths([submission.id for submission in submissions])
    students = (
        student_result(s, [done[s.id, each].result for each in problems], suite, reports[s.id])
        for s in submissions
    )
    results["students"] = [
        with_manual_items(s, suite, settings.layout != OWN_WORK) for s in students
    ]
    return Graded(results, from_the_cache)


def _still_good(entry: list[object] | None, settings: Settings) -> Examined | None:
    kept = Examined._make(entry) if entry else None
    if not kept or not kept.libraries or (settings.require_sandbox and kept.containment != "full"):
        return None
    modules, stamp = kept.libraries
    return kept if stamp_of(modules) == stamp else None


def local_containment(assignment: Gradable, sandbox: Sandbox, required: bool) -> Containment:
    with Runner(sandbox) as runner:
        try:
            level = runner.containment(assignment.suite.problems[0].limits)
        except GraderError as error:
            raise UnusableError(f"{error} Run `grader doctor`.") from error
    if required and level != "full":
        raise UnusableError(
            f'The containment here is "{level}", and --require-sandbox asks for "full". '
            "`grader doctor` shows which layer is missing."
        )
    return level
