"""What Classroom 50's autograder.py starts, from inside check.pyz, in the student's checkout."""

import json
import os
from pathlib import Path
from typing import Any

import click

from grader.ci import on_github_actions
from grader.ci.locating import in_own_work
from grader.ci.scores import has_passed, name_of, why_not_final
from grader.errors import UnusableError
from grader.files import write_atomically
from grader.grading.grade import Settings, grade
from grader.intake.own_work import read_own_work
from grader.intake.upload import read_upload
from grader.report.github import annotations, job_summary
from grader.report.terminal import check_summary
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


def platform_scores(student: StudentResult) -> dict[str, Any]:
    """In hundredths of a point, since the platform takes only integers.

    A pending problem is 0 of 0, so that it is in neither the score nor the maximum.
    """
    problems = student["problems"]
    scores = [round((each["score"] or 0) * 100) for each in problems]
    maxima = [0 if each["score"] is None else round(each["max_score"] * 100) for each in problems]
    tests = [
        {
            "test-name": name_of(each),
            "passed": has_passed(each),
            "score": score,
            "max-score": maximum,
        }
        for each, score, maximum in zip(problems, scores, maxima, strict=True)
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
    if caveat := why_not_final(student):
        click.echo(caveat)
    write_atomically(RELEASE_BODY, "\n\n".join(filter(None, (caveat, job_summary(results)))))
    identity = {key: os.environ[name] for key, name in _VARIABLES.items()}
    document = {"schema": "classroom50/result/v1", **identity, **platform_scores(student)}
    write_atomically(RESULT, json.dumps(document, indent=1))
    # Even if a problem is pending: on any other status the runner records 0/0 and drops our text.
    return 0
