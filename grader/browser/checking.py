"""What the page's worker calls: `grader check`, with a page in the place of a terminal."""

import gc
import os
from collections.abc import Sequence
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from grader.browser.lacks import allowing_for
from grader.errors import UnusableError
from grader.grading.examiner import Examiner, Task
from grader.grading.grade import Settings, grade
from grader.grading.workers import Done
from grader.intake.names import listing
from grader.intake.own_work import read_own_work
from grader.intake.records import Source
from grader.report import student_page
from grader.report.disclosure import for_student
from grader.report.wording import graders_failures, points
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
    ask_the_worker("tell", {"progress": ("Preparing the checks…", 0.7)})
    for problem in _ASSIGNMENT.suite.problems:
        empty = next(problem.kind.readings(Source("empty.py", ""))).program
        BrowserLauncher(Sandbox(), problem.limits, empty.preload)


def check_this_folder() -> None:
    try:
        paths = sorted(map(Path, os.listdir()))
        submission, problem_ids = read_own_work(paths, _ASSIGNMENT.suite.wanted)
    except UnusableError as error:
        ask_the_worker("tell", {"done": {"summary": str(error)}})
        return
    settings = Settings(Sandbox(), _one_by_one, problem_ids=problem_ids)
    results, _ = grade(_ASSIGNMENT, [submission], settings)
    (whole,) = results["students"]
    student = for_student(whole, results["feedback"])
    if (score := student["score"]) is None:
        unscored = listing(each["title"] for each in student["problems"] if each["score"] is None)
        summary = f"This page could not give a score for {unscored}. The report says why."
    else:
        summary = f"Checked: {points(score)} of {points(student['max_score'])} points."
    report = student_page.render_student_page(results, student)
    failures = "\n".join(graders_failures(whole))
    ask_the_worker("tell", {"done": {"summary": summary, "report": report, "failures": failures}})


def _one_by_one(assignment: Gradable, sandbox: Sandbox, tasks: Sequence[Task]) -> Done:
    with closing(Examiner(assignment, sandbox)) as examiner:
        for index, task in enumerate(tasks):
            problem = examiner.problems[task.problem]
            progress = f"Checking {problem.title}…", (index + 0.5) / len(tasks)
            ask_the_worker("tell", {"progress": progress})
            met.clear()
            examined = examiner.examine(task)
            result = allowing_for(met, problem, task.source, examined.result)
            yield index, examined._replace(result=result)
