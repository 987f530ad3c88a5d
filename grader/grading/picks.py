"""Grades the files that a person could pick for a problem, and those that they have picked.

The automatic results do not depend on any pick. They only hold what each pick would give, and
`settle` chooses among them. So a pick can be made or undone without grading again.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.errors import UnusableError
from grader.grading.grade import Settings, grade
from grader.intake.records import Source, Submission, Unclear
from grader.intake.whole_class import read_class
from grader.kinds.loading import Assignment, load_assignment
from grader.marks.automatic import matching_of
from grader.results import Results, StudentResult
from grader.run.runner import sandbox_for_others
from grader.store.cache import Cache


def with_candidates(
    assignment: Assignment,
    students: Sequence[StudentResult],
    submissions: Sequence[Submission],
    settings: Settings,
) -> list[StudentResult]:
    """The students, each with the result of every file that may answer an unanswered problem."""
    trials = [
        (submission.id, problem.id, source)
        for submission in submissions
        for problem in assignment.suite.problems
        for source in _candidates(submission, problem.id)
    ]
    by_id = {student["id"]: student for student in students}
    stand_ins = [Submission(str(n), "", {key: source}) for n, (_, key, source) in enumerate(trials)]
    graded = grade(assignment, stand_ins, settings).results["students"] if trials else []
    for (student_id, problem_id, _), stand_in in zip(trials, graded, strict=True):
        by_id[student_id]["candidates"].setdefault(problem_id, []).extend(
            problem for problem in stand_in["problems"] if problem["id"] == problem_id
        )
    return list(by_id.values())


def with_attempts(
    assignment: Assignment,
    students: Sequence[StudentResult],
    submissions: Sequence[Submission],
    settings: Settings,
) -> list[StudentResult]:
    """The students, each with the results of their earlier attempts."""
    trials = [(each.id, attempt) for each in submissions for attempt in each.attempts]
    by_id = {student["id"]: student for student in students}
    stand_ins = [attempt._replace(id=str(n)) for n, (_, attempt) in enumerate(trials)]
    graded = grade(assignment, stand_ins, settings).results["students"] if trials else []
    for (student_id, _), stand_in in zip(trials, graded, strict=True):
        by_id[student_id]["attempts"].append(matching_of(stand_in, {}))
    return list(by_id.values())


def _candidates(submission: Submission, problem_id: str) -> Sequence[Source]:
    work = submission.work.get(problem_id)
    if isinstance(work, Unclear):
        return work.candidates
    return () if work else submission.unmatched


def with_picks_graded(
    assignment: Assignment,
    students: Sequence[StudentResult],
    picks: Mapping[str, Mapping[str, str]],
    source: Path,
    skip: Sequence[Path],
    settings: Settings,
) -> list[StudentResult]:
    """`picks` is by student and problem. One whose files have changed since is left as they are.

    The download is read again, because a pick can change more than its own problem: which file
    is left for another, and the time at which the work that counts was handed in.
    """
    if not picks:
        return list(students)
    by_id = {student["id"]: student for student in students}
    flat = {(who, key): file for who, own in picks.items() for key, file in own.items()}
    submissions = [
        submission
        for submission in read_class(source, assignment.suite.wanted, flat, skip).submissions
        if submission.id in picks and submission.fingerprint == by_id[submission.id]["fingerprint"]
    ]
    for graded in grade(assignment, submissions, settings).results["students"]:
        student = by_id[graded["id"]]
        new = matching_of(graded, picks[graded["id"]])
        by_id[graded["id"]] = {**student, "matchings": [*student["matchings"], new]}
    return list(by_id.values())


def graded_like_the_rest(
    heading: Results,
    students: Sequence[StudentResult],
    picks: Mapping[str, Mapping[str, str]],
    folder: Path,
) -> list[StudentResult]:
    """Grades picks made after the run, with the run's own assignment, download and sandbox."""
    advice = "Run `grader grade` again."
    origin = heading["origin"]
    if origin is None:
        raise UnusableError(f"These results do not say where the download is. {advice}")
    source = Path(origin["source"])
    if not source.exists():
        raise UnusableError(f"The download, {source}, is not on this computer any more. {advice}")
    sandbox = sandbox_for_others(origin["portable"], origin["wasm"])
    assignment = load_assignment(origin["assignment"], True, sandbox)
    if assignment.suite.digest != origin["assignment_digest"]:
        raise UnusableError(f"The assignment has changed since the class was graded. {advice}")
    private = [folder, *assignment.bundle.folders()]
    sandbox = sandbox._replace(private=tuple(map(str, (source, *private))))
    is_required = heading["containment"] == "full"
    settings = Settings(
        sandbox, cache=Cache(folder), require_sandbox=is_required, layout=heading["layout"]
    )
    return with_picks_graded(assignment, students, picks, source, private, settings)
