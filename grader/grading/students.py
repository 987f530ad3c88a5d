"""Puts problems' results together into students', and students' into the results document."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import get_args

from grader import __version__
from grader.intake.records import Submission
from grader.results import (
    Containment,
    Feedback,
    ProblemResult,
    Results,
    StudentResult,
    rounded,
)
from grader.store import paths
from grader.suite.records import Suite

_SAFE_NAME = re.compile(
    r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9][a-z0-9_.@-]{0,79}", re.I | re.A
)


def report_paths(ids: Sequence[str]) -> dict[str, str]:
    """A page is named by the student's id, if every file system can hold it and tell it apart."""
    uses = Counter(student_id.lower() for student_id in ids)
    pages = {}
    for student_id in ids:
        name = student_id
        if not _SAFE_NAME.fullmatch(name) or uses[name.lower()] > 1:
            mark = hashlib.sha256(ascii(student_id).encode()).hexdigest()[:8]
            name = f"{re.sub('[^A-Za-z0-9]+', '-', name).strip('-')[:60] or 'student'}+{mark}"
        pages[student_id] = f"{paths.STUDENTS}/{name}.html"
    return pages


def student_result(
    submission: Submission, problems: list[ProblemResult], suite: Suite, report: str
) -> StudentResult:
    judged = {problem["id"] for problem in problems}
    maximum = sum((Fraction(p.points) for p in suite.problems if p.id in judged), Fraction(0))
    exact = [Fraction(p["exact_score"]) for p in problems if p["exact_score"] is not None]
    score = rounded(sum(exact, Fraction(0)), maximum) if len(exact) == len(problems) else None
    return {
        "id": submission.id,
        "name": submission.name,
        "score": score,
        "automatic_score": score,
        "max_score": float(maximum),
        "report": report,
        "problems": problems,
        "adjustments": [],
        "fingerprint": submission.fingerprint,
        "submitted_at": submission.submitted_at,
        "flagged_late": submission.flagged_late,
        "identity": dict(submission.identity),
        "notes": list(submission.notes),
        "unmatched": [{"file": s.file_name, "source": s.text} for s in submission.unmatched],
        "candidates": {},
        "matchings": [],
        "clashes": [],
        "attempts": [],
        "terms": None,
        "slip_days_spent": 0,
    }


def weakest(levels: Iterable[Containment]) -> Containment:
    return max(levels, key=get_args(Containment).index)


def heading(
    suite: Suite, containment: Containment, feedback: Feedback | None, layout: str
) -> Results:
    return {
        "grader_version": __version__,
        "assignment": suite.name,
        "title": suite.title,
        "containment": containment,
        "feedback": feedback or suite.feedback,
        "public_only": suite.public_only,
        "layout": layout,
        "overrides_file": None,
        "origin": None,
        "student_order": [],
        "provenance": {},
        "enrolled": [],
        "run_warnings": [],
        "warnings": [],
        "students": [],
    }
