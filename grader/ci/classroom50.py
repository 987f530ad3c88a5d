"""What Classroom 50's autograder.py starts, from inside check.pyz, in the student's checkout."""

import json
import os
from pathlib import Path
from typing import Any

import click

from grader.ci import on_github_actions
from grader.ci.locating import in_own_work
from grader.errors import UnusableError
from grader.files import write_atomically
from grader.grading.grade import Settings, grade
from grader.intake import read_own_work
from grader.intake.upload import read_upload
from grader.report.github import annotations, job_summary
from grader.report.plain import one_line
from grader.report.terminal import check_summary
from grader.report.wording import lost_points
from grader.results import StudentResult
from grader.run.policy import Sandbox
from grader.suite.public import assignment_in_this_kit

RESULT, RELEASE_BODY = Path("result.json"), Path("release-body.md")
_VARIABLES = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
    "review": "REVIEW_URL",
}


def _scores(student: StudentResult) -> dict[str, Any]:
    """In hundredths of a point, since the platform takes only integers."""
    scores = [round((problem["score"] or 0) * 100) for problem in student["problems"]]
    maxima = [round(problem["max_score"] * 100) for problem in student["problems"]]
    tests = [
        {
            "test-name": one_line(f"{problem['id']}: {problem['title']}"),
            "passed": not lost_points(problem),
            "score": score,
            "max-score": maximum,
        }
        for problem, score, maximum in zip(student["problems"], scores, maxima, strict=True)
    ]
    return {"score": sum(scores), "max-score": sum(maxima), "tests": tests}


def autograde(portable: bool) -> int:
    if unset := [name for name in _VARIABLES.values() if not os.environ.get(name)]:
        raise UnusableError(f"Classroom 50's runner sets {', '.join(unset)}. Run this under it.")
    for path in (RESULT, RELEASE_BODY):
        path.unlink(missing_ok=True)  # A student may have committed one.
    assignment = assignment_in_this_kit()
    try:
        submission, _ = read_own_work([Path()], assignment.suite.wanted)
    except UnusableError:  # There is no code. This tells an empty repository from a lone PDF.
        submission = read_upload(Path(), assignment.suite.wanted)
    results, _ = grade(assignment, [submission], Settings(Sandbox(portable)))
    (student,) = results["students"]
    click.echo(check_summary(results, student, None))
    if on_github_actions():
        for command in annotations(results, in_own_work([Path()])):
            click.echo(command.encode())
    write_atomically(RELEASE_BODY, job_summary(results))
    if student["score"] is None:
        # A result must hold a number. With none, the platform records an error and not a mark.
        click.echo("A problem is pending, so no score was recorded. That is not a zero.")
        return 3
    identity = {key: os.environ[name] for key, name in _VARIABLES.items()}
    document = {"schema": "classroom50/result/v1", **identity, **_scores(student)}
    write_atomically(RESULT, json.dumps(document, indent=1))
    return 0
