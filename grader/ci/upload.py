"""Reads and grades the one submission that a platform hands to an autograder."""

from pathlib import Path

from grader.assignment.suite import Suite
from grader.grading.course import Settings, grade_class
from grader.grading.examiner import Gradable
from grader.grading.folder import OWN_WORK
from grader.grading.students import heading, wanted_problems
from grader.intake.contents import read_contents
from grader.intake.entries import UnreadableError, walk
from grader.intake.matching import match
from grader.intake.records import Submission, Unclear
from grader.results import Results
from grader.run.policy import Sandbox


def read_upload(folder: Path, suite: Suite) -> Submission:
    """As one student's folder in a class is read: every file was handed in on purpose."""
    wanted = wanted_problems(suite)
    try:
        contents = read_contents(list(walk(folder.resolve())), wanted)
        work = match(contents, wanted, {}, "Hand in only the one that counts.").work
    except UnreadableError as error:
        work = {problem.id: Unclear(f"The submission {error}.") for problem in wanted}
    return Submission("you", "Your work", work)


def grade_upload(assignment: Gradable, submission: Submission, sandbox: Sandbox) -> Results:
    """One problem at a time, since a platform's container is small."""
    students, containment, _ = grade_class(
        assignment, [submission], {submission.id: ""}, Settings(sandbox, jobs=1), lambda _: None
    )
    return {**heading(assignment.suite, containment, None, OWN_WORK), "students": students}
