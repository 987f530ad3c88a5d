"""What the page's worker calls: `grader check`, with a page in the place of a terminal."""

import gc
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from grader.browser.lacks import allowing_for
from grader.cases import Limits
from grader.errors import UnusableError
from grader.grading.examiner import Examiner, Task
from grader.grading.grade import Settings, grade
from grader.grading.workers import Done
from grader.intake.names import listing
from grader.intake.own_work import read_own_work
from grader.intake.records import Source
from grader.report import student_page
from grader.report.disclosure import for_student
from grader.report.wording import NOT_CHECKED, graders_failures, not_checked, points
from grader.run.browser import BrowserLauncher, ask_the_worker, met
from grader.run.policy import Sandbox
from grader.suite.guide import Gradable
from grader.suite.public import assignment_in_this_kit

# A check imports these only when it needs them. Here there is time while files are chosen.
_NEEDED_LATER = ("grader.explain", "grader.intake", "grader.repair")
_ASSIGNMENT = assignment_in_this_kit()


def warm_up() -> None:
    gc.set_threshold(100_000)  # Grading makes many objects, and next to no cycles.
    for package in map(import_module, _NEEDED_LATER):
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            with suppress(ImportError):  # It is for instructors, and needs what no kit holds.
                import_module(module.name)
    student_page.warm_up()


def warm_up_launchers() -> None:
    _show_progress("Preparing the checks…", None)
    for problem in _ASSIGNMENT.suite.problems:
        empty = next(problem.kind.readings(Source("empty.py", ""))).program
        BrowserLauncher(Sandbox(), problem.limits, empty.preload)


def check_the_chosen() -> None:
    try:
        paths = list(map(Path, ask_the_worker("chosen", None)))
        submission, problem_ids = read_own_work(paths, _ASSIGNMENT.suite.wanted)
    except UnusableError as error:
        ask_the_worker("tell", {"done": {"summary": str(error)}})
        return
    warnings: list[str] = []
    settings = Settings(Sandbox(), partial(_one_by_one, warnings), problem_ids=problem_ids)
    results, _ = grade(_ASSIGNMENT, [submission], settings)
    (whole,) = results["students"]
    student = for_student(whole | {"notes": warnings + whole["notes"]}, results["feedback"])
    if (score := student["score"]) is None:
        unscored = listing(each["title"] for each in student["problems"] if each["score"] is None)
        summary = f"There is no score for {unscored}. The report says why."
    else:
        summary = f"{points(score)} of {points(student['max_score'])} points."
        summary += f" {NOT_CHECKED}." if not_checked(results, student) else ""
    report = student_page.render_student_page(results, student)
    failures = "\n".join(graders_failures(whole))
    ask_the_worker("tell", {"done": {"summary": summary, "report": report, "failures": failures}})


def _one_by_one(
    warnings: list[str], assignment: Gradable, sandbox: Sandbox, tasks: Sequence[Task]
) -> Done:
    with closing(Examiner(assignment, sandbox)) as examiner:
        for index, task in enumerate(tasks):
            problem = examiner.problems[task.problem]
            _show_progress(f"Checking {problem.title}…", (index + 0.5) / len(tasks))
            met.clear()
            examined = examiner.examine(task)
            result = allowing_for(met.lacks, problem, task.source, examined.result)
            if result["score"] is not None and (slowness := _slowness(problem.limits)):
                warnings.append(
                    f"{problem.title}: it may be too slow when your instructor runs it. {slowness} "
                    "Python is slower in a browser, so this page allows more and cannot be sure."
                )
            yield index, examined._replace(result=result)


def _slowness(limits: Limits) -> str | None:
    """How the program that has just run would have been over the instructor's limits."""
    if met.overrun:
        what, (seconds, limit) = "One check", met.overrun
    else:
        what, seconds, limit = "All its checks together", met.seconds, limits.total_seconds
    said = f"{what} took {points(seconds)} seconds here, and the limit is {points(limit)}."
    return said if seconds > limit else None


def _show_progress(text: str, fraction: float | None) -> None:
    ask_the_worker("tell", {"progress": {"text": text, "fraction": fraction}})
