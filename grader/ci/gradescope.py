"""What Gradescope's run_autograder starts: grades the submission, and words the results."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from grader.ci.scores import has_passed, name_of, why_not_final
from grader.grading.grade import Settings, grade
from grader.intake.upload import read_upload
from grader.kinds.loading import load_assignment
from grader.report import wording
from grader.report.disclosure import for_student
from grader.report.plain import printable
from grader.report.terminal import problem_text
from grader.results import ProblemResult, Results
from grader.run.policy import Sandbox, command

NOBODY = 65534
_PLAIN_TEXT = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "stdout_visibility": "hidden",
}


def fallback_results() -> dict[str, Any]:
    """Gradescope has no pending mark and insists on a number, so the words must tell."""
    output = (
        "NOT GRADED. The grader did not finish, so this 0 is not your mark. "
        "Submit again, and tell your instructor if this message comes back."
    )
    return {"score": 0, "output": output, "extra_data": {"pending": True}, **_PLAIN_TEXT}


def gradescope_results(results: Results) -> dict[str, Any]:
    """No test is marked hidden, since that would hide the total. Hidden cases are never shown."""
    student = for_student(results["students"][0], results["feedback"])
    problems = student["problems"]
    score = student["score"]
    if score is None:
        score = round(sum(problem["score"] or 0 for problem in problems), 2)
    caveat = why_not_final(student)
    return {
        "score": score,
        "output": caveat or f"Score: {wording.out_of(score, student['max_score'])}",
        "tests": [_test(problem) for problem in problems],
        "extra_data": {"pending": bool(caveat), "containment": results["containment"]},
        **_PLAIN_TEXT,
    }


def _test(problem: ProblemResult) -> dict[str, Any]:
    test = {
        "name": name_of(problem),
        "status": "passed" if has_passed(problem) else "failed",
        "output": problem_text(problem),
        "visibility": "visible",
    }
    if problem["score"] is None:
        return test
    return {**test, "score": problem["score"], "max_score": problem["max_score"]}


def give_up_root() -> bool:
    """Without Landlock, only file modes keep a program from the assignment and the results.

    Linux also closes the memory of a process that has changed its user, and ours holds answers.
    """
    if sys.platform == "win32" or os.geteuid() != 0:
        return False
    python, *options, _, engine = command("")
    trial = "import sys; sys.path[0] = sys.argv[1]; import grader.run.inside.server"
    try:
        subprocess.run(
            [python, *options, trial, engine],
            user=NOBODY,
            group=NOBODY,
            extra_groups=[],
            check=True,
            capture_output=True,
        )
    except (OSError, subprocess.CalledProcessError):
        return False
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    return True


def main(root: Path, destination: Path, sandbox: Sandbox) -> None:
    """What this prints is for the staff: Gradescope keeps it from students."""
    (folder,) = (root / "source" / "assignment").iterdir()
    assignment = load_assignment(str(folder), keep_going=True)
    submission = read_upload(root / "submission", assignment.suite.wanted)
    with destination.open("w", encoding="utf-8") as file:  # opened while we still may
        if not give_up_root():
            print("Student code runs as the grader's own user: it could not change to nobody.")
        # One problem at a time, since a platform's container is small.
        results, _ = grade(
            assignment, [submission], Settings(sandbox._replace(private=(str(root),)))
        )
        json.dump(gradescope_results(results), file)
    level = results["containment"]
    print(f"Containment: {level} ({wording.CONTAINMENT[level]})")
    for problem in results["students"][0]["problems"]:
        for finding in problem["findings"]:
            if finding["for_instructor"]:
                print(
                    printable(f"{problem['id']}, {finding['title']}: {finding['for_instructor']}")
                )
