"""Checks one student's own work: the problems side by side, each in a thread with its sandbox."""

import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from threading import Thread

from grader.files import write_atomically
from grader.grading.examiner import Examined, Examiner, Gradable, Task, unexamined
from grader.grading.folder import OWN_WORK
from grader.grading.students import heading, student_result, weakest
from grader.intake.records import Source, Submission
from grader.report.disclosure import for_student
from grader.results import Feedback, Results, save_results
from grader.run.policy import Sandbox

REPORT = "report.html"


def check_work(
    assignment: Gradable,
    submission: Submission,
    problem_ids: Sequence[str],
    sandbox: Sandbox,
    feedback: Feedback | None,
) -> Results:
    suite = assignment.suite
    done: dict[str, Examined] = {}

    def examine(task: Task) -> None:
        with closing(Examiner(assignment, sandbox)) as examiner:
            done[task.problem] = examiner.examine(task)

    # Each case is a short wait for a thread. Python would let another hold it up for 5 ms.
    sys.setswitchinterval(0.0002)
    problems = [problem for problem in suite.problems if problem.id in problem_ids]
    threads = []
    for problem in problems:
        work = submission.work.get(problem.id)
        if isinstance(work, Source):
            threads.append(Thread(target=examine, args=(Task(problem.id, work),), daemon=True))
            threads[-1].start()
        else:
            done[problem.id] = Examined(unexamined(problem, work), None)
    from grader.report.student_page import warm_up

    warm_up()
    for thread in threads:
        thread.join()
    levels = {examined.containment for examined in done.values() if examined.containment}
    results = heading(suite, weakest(levels or ["none"]), feedback, OWN_WORK)
    student = student_result(submission, [done[p.id].result for p in problems], suite, REPORT)
    results["students"] = [for_student(student, results["feedback"])]
    results["warnings"] = [
        str(finding["for_instructor"]).strip().splitlines()[-1]
        for problem in student["problems"]
        for finding in problem["findings"]
        if finding["kind"] == "grader_error"
    ]
    return results


def publish_own(results: Results, folder: Path) -> None:
    from grader.report.student_page import render_student_page

    save_results(results, folder)
    write_atomically(folder / REPORT, render_student_page(results, results["students"][0]))
